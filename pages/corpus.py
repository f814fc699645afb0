import streamlit as st

from termlab.ui.controls import tabs
from termlab.ui.literal import message
from termlab.ui.shell import heading
from termlab.ui.views import corpus_views, opening, uploads
from termlab.ui.views.tokenising_views import tokenising

session = heading("Corpus", "What did it read?")
source, summary = st.columns([1, 1], gap="large")
with source:
    opening.choose_source(session)
with summary:
    if session.edited:
        vocabulary = corpus_views.receipt(session)
    else:
        message(session.missing, "error")
uploads.import_choices(session)

if session.edited:
    views = {
        "Classes and lengths": corpus_views.sizes,
        "Documents": corpus_views.browse,
        "Tokenising": tokenising,
        "Edit": corpus_views.editor,
    }
    with tabs("tab", list(views)) as label:
        views[label](session)
    with vocabulary:
        corpus_views.vocabulary_size(session)
