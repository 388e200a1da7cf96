from companion.service.setup.sample import FIRST_SEED, create_sample
from companion.store.tables import open_store


def test_the_sample_needs_no_search():
    """After a change to the deck, make FIRST_SEED the seed that this finds."""
    assert open_store().load(create_sample()).table.setup.seed == FIRST_SEED
