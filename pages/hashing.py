from termlab.ui.controls import tabs
from termlab.ui.shell import heading
from termlab.ui.views import hashing_views

session = heading("Hashing", "What does a fixed number of buckets cost?")
views = {
    "A few sentences": hashing_views.sentences,
    "Collisions": hashing_views.collisions,
    "Why signs help": hashing_views.corpus_inner_products,
    "F1 and memory": hashing_views.cost,
}
with tabs("tab", list(views)) as tab:
    views[tab](session)
