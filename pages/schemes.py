import streamlit as st

from termlab.ui.controls import tabs
from termlab.ui.literal import message
from termlab.ui.pickers import class_picker, picker_row, scheme_picker
from termlab.ui.shell import heading
from termlab.ui.views import scheme_making, scheme_views

session = heading("Schemes", "Where do the schemes disagree? What about my own formula?")
with picker_row():
    label, _ = class_picker(session, width=170)
    schemes = scheme_picker(session)

contrasts = {
    "Top terms": scheme_views.top_terms,
    "Scheme against scheme": scheme_views.scatter,
    "Agreement": scheme_views.agreement,
}
with tabs("tab", [*contrasts, "Own formula", "Variants", "Reference"]) as tab:
    if tab == "Own formula":
        scheme_making.own_formula(session, label)
    elif tab == "Variants":
        scheme_making.variants(session)
    elif tab == "Reference":
        scheme_making.reference()
    elif schemes:
        contrasts[tab](session, schemes, label)
    else:
        message("Choose a scheme above. Without labels, only those that need no classes apply.")
if not session.corpus.classes:
    st.caption("This corpus has no labels, so schemes that need classes are left out.")
