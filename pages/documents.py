import streamlit as st

from termlab.ui import study
from termlab.ui.controls import remembered, tabs
from termlab.ui.literal import document_caption, shortened, small
from termlab.ui.shell import heading
from termlab.ui.views import document_views

session = heading("Documents", "Which documents are nearest to this text, and through which terms?")
corpus = session.corpus
study.training(session.study)

with tabs("tab", ["Nearest", "From text to vector", "Matrix", "Map"]) as tab:
    if tab == "Matrix":
        document_views.matrix(session)
    elif tab == "Map":
        document_views.maps(session)
    else:
        with st.container(horizontal=True):
            hint = "Any words"
            typed = remembered(st.text_input, "Type a query", "query", "", placeholder=hint)
            limits = {"min_value": 1, "max_value": len(corpus), "width": 170}
            row = remembered(st.number_input, "Or pick a document", "document", 1, **limits) - 1
        if typed.strip():
            query, notes = document_views.query_of(session.study, typed), []
        else:
            query = document_views.query_of(session.study, corpus.texts[row], row)
            notes = [f"{document_caption(corpus, row)}: {shortened(query.text, 220)}"]
        if query.unknown:
            notes.append(f"Outside the vocabulary: {shortened(', '.join(query.unknown), 300)}.")
        for note in notes:
            small(note)
        (document_views.nearest if tab == "Nearest" else document_views.path)(session, query)
