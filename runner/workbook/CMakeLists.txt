set(MOSTLY_JSON ON)
lockstep_component(workbook)
lockstep_script_test(workbook_terminal tests/terminal_test.py)
