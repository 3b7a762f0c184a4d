import pickle
import random
from dataclasses import replace

from lsq_ui.boards.column_file import ColumnFile
from lsq_ui.boards.dataset import DEFAULT, Dataset
from lsq_ui.editor.draft import Draft


def large(seed):
    draw = random.Random(seed)
    columns = (",".join(f"{draw.randrange(10**6)}e-9" for _ in range(5000)) for _ in range(3))
    return Dataset(tuple(columns), ("a", "面积", ""))


def test_filed_data_are_the_same_data():
    data, filed = large(1), large(1).filed()
    assert isinstance(filed.columns, ColumnFile)
    for name in ("m", "size", "x", "y", "digest", "long_numbers"):
        assert getattr(filed, name) == getattr(data, name), name
    assert filed.packed() == data.packed()
    assert Draft.of(filed, 500).remove_feature(0, filed) == Draft.of(data, 500).remove_feature(0, data)
    assert len({filed, large(1).filed(), large(2).filed()}) == 2
    assert DEFAULT.filed() is DEFAULT


def test_the_file_lasts_as_long_as_the_data_and_no_copy_takes_it_away():
    filed = large(3).filed()
    path, sent = filed.columns.path, pickle.dumps(filed)
    assert len(sent) < 1000
    assert pickle.loads(sent).y == large(3).y
    other_view = replace(filed, shown=1)
    del filed
    assert path.exists()
    del other_view
    assert not path.exists()
