lockstep_component(site)
lockstep_script_test(site_browser tests/browser_test.py)
