import socket
import subprocess
import sys
from types import SimpleNamespace

import psutil
import pytest

from lsq_core.limits import MAX_DRAGGED_POINTS
from lsq_ui.boards.dataset import Dataset
from lsq_ui.command import main, network
from lsq_ui.lab.offline import offline_file
from tests.browser.driver import ROOT


def refusal(*arguments):
    with pytest.raises(SystemExit) as stopped:
        main([str(argument) for argument in arguments])
    return stopped.value.code


def test_export_writes_the_default_file_with_no_warnings(tmp_path):
    command = [sys.executable, "-m", "lsq_ui.command", "export", tmp_path / "lab.html"]
    assert subprocess.run(command, cwd=ROOT, check=True, capture_output=True).stderr == b""
    assert (tmp_path / "lab.html").read_bytes() == offline_file().encode()


def test_export_takes_a_table_and_names_the_rows_left_out(tmp_path, capsys):
    (tmp_path / "marks.csv").write_text("id,hours,mark\n1,2,50\n2,NA,61\n3,5.5,70\n4,9,88\n")
    main(["export", str(tmp_path / "lab.html"), "--data", str(tmp_path / "marks.csv"), "--lang", "zh"])
    expected = offline_file(Dataset(("2,5.5,9", "50,70,88"), ("hours", "mark")), "zh")
    assert (tmp_path / "lab.html").read_bytes() == expected.encode()
    said = capsys.readouterr().out
    assert "Row 3: “hours” has no value." in said
    assert "第 3 行" in said


def test_export_takes_the_columns_that_are_named(tmp_path):
    (tmp_path / "t.csv").write_text("a,b,c\n1,5,2\n2,3,9\n4,4,7\n")
    main(["export", str(tmp_path / "lab.html"), "--data", str(tmp_path / "t.csv"), "-x", "c", "b", "-y", "a"])
    expected = offline_file(Dataset(("2,9,7", "5,3,4", "1,2,4"), ("c", "b", "a")))
    assert (tmp_path / "lab.html").read_bytes() == expected.encode()


def test_export_prints_the_flags_that_answer_a_question(tmp_path):
    (tmp_path / "t.csv").write_text("n,t 1,y\nA,202312,2\nB,202401,5\nTotal,202403,4\n")
    command = ["export", str(tmp_path / "lab.html"), "--data", str(tmp_path / "t.csv")]
    assert "--read-as 't 1' date    They are dates" in refusal(*command)
    command += ["--read-as", "t 1", "date"]
    assert "--keep 4    保留为样本" in refusal(*command)
    main([*command, "--keep", "4", "--header"])
    expected = offline_file(Dataset(("0,1,3", "2,5,4"), ("t 1 (months since 2023-12)", "y")))
    assert (tmp_path / "lab.html").read_bytes() == expected.encode()


def test_export_refuses_by_cause_and_overwrites_nothing(tmp_path):
    table, out = tmp_path / "long.csv", tmp_path / "lab.html"
    rows = "x,y\n" + "".join(f"{i},{i % 7}\n" for i in range(MAX_DRAGGED_POINTS + 1))
    table.write_text(rows)
    out.write_text("kept")
    assert "must end in .html" in refusal("export", table)
    assert "cannot be opened" in refusal("export", out, "--data", tmp_path / "absent.csv")
    assert f"{MAX_DRAGGED_POINTS} rows" in refusal("export", out, "--data", table).replace(",", "")
    assert "cannot be written" in refusal("export", tmp_path / "absent" / "lab.html")
    assert (table.read_text(), out.read_text()) == (rows, "kept")


def test_a_busy_port_is_named_in_both_languages():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        said = refusal("--port", port)
    assert f"Port {port} is in use" in said
    assert f"端口 {port}" in said


@pytest.mark.parametrize("port", ["0", "65536", "eighty"])
def test_a_bad_port_is_refused(port, capsys):
    assert refusal("--port", port) == 2
    assert "from 1 to 65535" in capsys.readouterr().err


def pretend_interfaces(monkeypatch, down=(), **addresses):
    def entry(name, address):
        return SimpleNamespace(family=socket.AF_INET, address=address, ptp=address if name == "vpn" else None)

    monkeypatch.setattr(psutil, "net_if_addrs", lambda: {n: [entry(n, a)] for n, a in addresses.items()})
    monkeypatch.setattr(
        psutil, "net_if_stats", lambda: {n: SimpleNamespace(isup=n not in down) for n in addresses}
    )


def test_the_rooms_network_comes_before_bridges_and_tunnels(monkeypatch):
    pretend_interfaces(
        monkeypatch,
        down=["cable"],
        lo="127.0.0.1",
        vpn="203.0.113.9",
        bridge="198.51.100.1",
        cable="192.0.2.7",
        unconfigured="169.254.3.4",
        wifi="192.0.2.31",
    )
    assert network.lan_addresses() == ["192.0.2.31", "198.51.100.1", "203.0.113.9"]


def test_sharing_without_a_network_says_so(monkeypatch):
    pretend_interfaces(monkeypatch, lo="127.0.0.1")
    monkeypatch.delenv("LSQ_LAB_ORIGIN", raising=False)
    assert "on no network" in refusal("--share")
