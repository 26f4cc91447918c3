"""A headless Firefox from conda-forge, which the tests fetch into the cache on first use."""

import os

from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import WebDriverWait

from themegraph.runtime.downloads import programs

PACKAGES = ["firefox", "geckodriver", "gtk3", "alsa-lib", "dbus", "xorg-libxtst"]
PATIENCE_SECONDS = 120


class Browser(webdriver.Firefox):
    """As a context manager, it is closed on the way out."""

    def __init__(self, **preferences):
        prefix = programs("firefox", PACKAGES)
        options = webdriver.FirefoxOptions()
        options.binary_location = str(prefix / "bin" / "FirefoxApp" / "firefox")
        options.add_argument("-headless")
        # No proxy and no name lookups: a page that needs the internet fails, as it would offline.
        offline = {"network.proxy.type": 0, "network.dns.disabled": True}
        for name, value in (offline | {"ui.prefersReducedMotion": 1} | preferences).items():
            options.set_preference(name, value)
        options.proxy = webdriver.Proxy({"proxyType": "direct"})
        environment = os.environ | {"LD_LIBRARY_PATH": str(prefix / "lib")}
        service = webdriver.FirefoxService(str(prefix / "bin" / "geckodriver"), env=environment)
        super().__init__(options, service)
        self.set_window_size(1440, 1000)

    def all(self, selector):
        return self.find_elements(By.CSS_SELECTOR, selector)

    def until(self, condition):
        """The first true value that `condition` gives."""
        wait = WebDriverWait(self, PATIENCE_SECONDS, 0.1, [StaleElementReferenceException])
        return wait.until(lambda _: condition())

    def one(self, selector, text=""):
        """The first element that matches and shows this text, once there is one."""
        return self.until(lambda: next((e for e in self.all(selector) if text in e.text), None))
