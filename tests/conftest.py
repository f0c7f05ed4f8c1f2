import os
import secrets
import subprocess
import sys
import textwrap
import weakref
from pathlib import Path

import pytest
import sqlalchemy as sa
from hypothesis import settings

import creator_core as cc
from creator_core._cli.main import main
from creator_store.store import SqlStore

ROOT = Path(__file__).parent.parent

# Tests run side by side, so threads within numpy would only fight over the cores.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# Containers often forbid bytecode, and then each of hundreds of processes compiles all it imports.
if os.environ.pop("PYTHONDONTWRITEBYTECODE", None):
    os.environ.setdefault("PYTHONPYCACHEPREFIX", str(ROOT / ".pytest_cache" / "bytecode"))

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_itemcollected(item):
    if {"browser", "browse"} & set(item.fixturenames):
        item.add_marker("slow")
        # Chromium can crash as a tab in the background reloads, while it undoes the focus that
        # Playwright emulates. No other failure is given a second try.
        item.add_marker(pytest.mark.flaky(reruns=2, only_rerun="(Page|Target) crashed"))


@pytest.fixture(autouse=True)
def data_dir(tmp_path, monkeypatch):
    """No test reads or writes the data of whoever runs it."""
    folder = tmp_path / "data"
    monkeypatch.setenv("CREATOR_DATA_DIR", str(folder))
    for name in ("CREATOR_DISABLE_PLUGINS", "CREATOR_DATABASE_URL", "CREATOR_DEBUG", "PORT"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.delenv("CREATOR_LANGUAGE", raising=False)
    monkeypatch.setenv("LANGUAGE", "en")
    return folder


@pytest.fixture(autouse=True)
def _close_stores(monkeypatch):
    """A program's stores are closed as it exits, but one process runs thousands of tests."""
    opened, open_store = weakref.WeakSet(), SqlStore.__init__

    def track(store, *arguments, **options):
        open_store(store, *arguments, **options)
        opened.add(store)

    monkeypatch.setattr(SqlStore, "__init__", track)
    yield
    for store in list(opened):
        store.close()


@pytest.fixture(params=["sqlite", "postgres"])
def database_url(request, tmp_path):
    """An empty database of each kind."""
    if request.param == "sqlite":
        yield f"sqlite:///{tmp_path / 'store' / 'web.sqlite3'}"
        return
    server = os.environ.get("CREATOR_TEST_POSTGRES_URL")
    if not server:
        pytest.skip("CREATOR_TEST_POSTGRES_URL is not set (.ci/with-postgres sets it)")
    url, name = sa.make_url(server), f"creator_test_{secrets.token_hex(6)}"
    engine = sa.create_engine(
        url.set(drivername="postgresql+psycopg"), isolation_level="AUTOCOMMIT"
    )
    with engine.connect() as admin:
        admin.exec_driver_sql(f"CREATE DATABASE {name}")
        yield url.set(database=name).render_as_string(hide_password=False)
        admin.exec_driver_sql(f"DROP DATABASE {name} WITH (FORCE)")
    engine.dispose()


@pytest.fixture(scope="session")
def registry(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("CREATOR_DATA_DIR", str(tmp_path_factory.mktemp("data")))
        patch.delenv("CREATOR_DISABLE_PLUGINS", raising=False)
        return cc.discover()


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def axe_script():
    script = ROOT / "node_modules/axe-core/axe.min.js"
    if not script.exists():
        pytest.skip("axe-core is not installed: run .ci/check-js")
    return script.read_text(encoding="utf-8")


@pytest.fixture(scope="session")
def shared_data():
    folder = ROOT.parent / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the reference data recorded from the original game is not beside this clone")
    return folder


@pytest.fixture
def install_plugin(tmp_path, monkeypatch, request):
    """Install a one-file plugin for this test, as pip would: a module and its metadata."""

    def install(name, source, *, distribution=None, module=None):
        distribution = distribution or name
        module = module or f"plugin_{distribution}".replace("-", "_")
        site = tmp_path / f"site-{distribution}"
        info = site / f"{distribution.replace('-', '_')}-1.0.dist-info"
        info.mkdir(parents=True)
        (info / "METADATA").write_text(
            f"Metadata-Version: 2.1\nName: {distribution}\nVersion: 1.0\n"
        )
        (info / "entry_points.txt").write_text(f"[creator]\n{name} = {module}\n")
        code = f"import creator_core as cc\n{textwrap.dedent(source)}"
        (site / f"{module}.py").write_text(code, encoding="utf-8")
        monkeypatch.syspath_prepend(site)
        monkeypatch.setenv("PYTHONPATH", str(site), prepend=os.pathsep)
        request.addfinalizer(lambda: sys.modules.pop(module, None))

    return install


@pytest.fixture
def command(capsys):
    """Like `creator`, but in this process, which is far quicker."""

    def run(*arguments):
        status = main([*map(str, arguments)])
        return subprocess.CompletedProcess(arguments, status, *capsys.readouterr())

    return run


@pytest.fixture
def creator():
    """Run the real command in a process of its own."""

    def run(*arguments, **options):
        command = [sys.executable, "-m", "creator_core", *map(str, arguments)]
        options = {"stdin": subprocess.DEVNULL, **options} if "input" not in options else options
        return subprocess.run(
            command, capture_output=True, encoding="utf-8", timeout=300, **options
        )

    return run
