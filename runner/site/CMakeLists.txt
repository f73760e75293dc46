lockstep_component(site)
lockstep_python_test(site_browser tests/browser_test.py)
