import inspect
from dataclasses import dataclass

import pytest

from motifstudio.core.progress import Progress
from motifstudio.core.records import record
from motifstudio.project import file, schema
from tests.project.test_version_1 import SAMPLE


@pytest.mark.parametrize("id", schema.by_id())
def test_a_record_holds_all_of_its_class(id):
    _, kind, attributes = schema.by_id()[id]
    names = [name for name in inspect.signature(kind).parameters if not name.startswith("_")]
    assert sorted(attributes.values()) == sorted(names)


def test_renaming_a_class_and_its_attributes_leaves_the_file_as_it_is(monkeypatch, tmp_path):
    @dataclass
    class Origin:
        name: str
        item: int | None = None

    def sources(path):
        items = file.load(path, Progress()).document.items
        return [source for item in items for source in item.sources.values()]

    before = sources(SAMPLE)
    with monkeypatch.context() as patch:
        renamed = record("source", Origin, "name", key="item")
        patch.setattr(schema, "SHARED", (*schema.SHARED, renamed))
        assert before and sources(SAMPLE) == [Origin(*source) for source in before]
        file.save(file.load(SAMPLE, Progress()), tmp_path / "again.motifstudio", Progress())
    assert sources(tmp_path / "again.motifstudio") == before
