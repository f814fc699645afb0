"""TermLab's pages and their order. Start it with `streamlit run app.py` or `termlab`."""

import streamlit as st

from termlab.ui.shell import show, start_up

PAGES = {
    "": [("start", "Start", "home")],
    "Explore": [
        ("corpus", "Corpus", "library_books"),
        ("prune", "Prune", "content_cut"),
        ("terms", "Terms", "grid_view"),
        ("schemes", "Schemes", "function"),
        ("documents", "Documents", "article"),
    ],
    "Compare": [
        ("evaluate", "Evaluate", "leaderboard"),
        ("select", "Select", "filter_list"),
        ("hashing", "Hashing", "tag"),
    ],
    "Learn": [
        ("toy", "Toy example", "table_edit"),
        ("lessons", "Lessons", "school"),
        ("exercises", "Exercises", "edit_note"),
    ],
}


def main() -> None:
    # Left to itself, a page's Material icon would be fetched from Google as the tab's icon.
    st.set_page_config(page_icon="⚖️", layout="wide", initial_sidebar_state=220)
    groups = {
        group: [
            st.Page(f"pages/{name}.py", title=title, icon=f":material/{icon}:")
            for name, title, icon in pages
        ]
        for group, pages in PAGES.items()
    }
    show(st.navigation(groups, expanded=True))


# As an App, Streamlit does not mistake pages/ for its old automatic navigation on a deep link.
app = st.App(main, lifespan=start_up)
