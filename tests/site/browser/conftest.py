import pytest
from playwright.sync_api import sync_playwright

from tests.harness import system_program
from tests.web_server import serving

# So that a test which forgets to wait for a letter fails every time, and not now and then.
SLOW_TO_UNSEAL = """if (crypto.subtle) {
  const decrypt = crypto.subtle.decrypt.bind(crypto.subtle);
  const pause = () => new Promise((done) => setTimeout(done, 80));
  crypto.subtle.decrypt = (...sealed) => pause().then(() => decrypt(...sealed));
}"""


@pytest.fixture(scope="module")
def browser():
    program = system_program("chromium", "chromium", "google-chrome")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=["--disable-gpu"])


@pytest.fixture
def new_page(browser):
    """A phone. The test fails if a page logs an error or opens a dialog."""
    contexts, complaints = [], []

    def make(**options):
        contexts.append(browser.new_context(viewport={"width": 360, "height": 740}, **options))
        contexts[-1].add_init_script(SLOW_TO_UNSEAL)
        page = contexts[-1].new_page()
        page.set_default_timeout(20_000)
        page.on("console", lambda said: said.type == "error" and complaints.append(said.text))
        page.on("pageerror", lambda error: complaints.append(str(error)))
        page.on("dialog", lambda dialog: (complaints.append("a dialog"), dialog.dismiss()))
        return page

    yield make
    for context in contexts:
        context.close()
    assert complaints == []


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def site(gm):
    """Call it to build the zine, and to get the URL at which it is served."""
    with serving(gm.root / "public") as url:

        def build():
            gm("build", "--url", url)
            return url

        yield build
