import streamlit as st

from termlab.ui import background
from termlab.ui.controls import tabs
from termlab.ui.literal import message
from termlab.ui.pickers import picker_row, scheme_picker
from termlab.ui.shell import heading, require_labels
from termlab.ui.views import error_views, result_views, runs, search_views, take_aways
from termlab.ui.views.protocol import protocol_settings

session = heading("Evaluate", "Which scheme wins, is the gap real, where does it fail?")
require_labels(session, "An evaluation")
with picker_row():
    scheme_picker(session)
    with st.popover("Settings"):
        protocol_settings(session)
    st.button("Run", type="primary", icon=":material/play_arrow:", on_click=runs.start)

run = runs.shown_run(session)
comparison = run.ticket.job.outcome if run and not run.ticket.running else None
if run is None:
    message("Press Run to compare the chosen schemes on this corpus.")
elif background.follow(run.ticket, result_views.so_far) and comparison and comparison.results:
    runs.mark_if_outdated(session, run)
    result_views.headline(comparison)

of_a_run = {
    "Scores": result_views.scores,
    "F1 against k": result_views.curve,
    "Errors": error_views.errors,
    "Try a text": error_views.typed_text,
    "Take away": take_aways.take_aways,
}
of_the_corpus = {
    "Runs": runs.history,
    "Best recipe": search_views.best_recipe,
    "The paper": search_views.the_paper,
}
with tabs("tab", [*of_a_run, *of_the_corpus]) as tab:
    if tab in of_the_corpus:
        of_the_corpus[tab](session)
    elif comparison and comparison.results:
        of_a_run[tab](comparison)
