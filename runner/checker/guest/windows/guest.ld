/* Additions to the default linker script, for a guest DLL; ../guest.ld gives the reasons. The marks
   come from marks.s, because a DLL cannot export what only a script defines. */
SECTIONS {
  .library BLOCK(__section_alignment__) : {
    *(.mark.library_code_begin)
    *.a:*(.text .text$* .text.*)
    *(.mark.library_code_end)
  }

  /* All that the guest can change, in one piece. */
  .state BLOCK(__section_alignment__) : {
    *(.mark.data_begin)
    *(.mark.library_data_begin)
    *.a:*(.data$_ZSt?c??? .data$_ZSt?wc??? .data$_ZSt3cin .data$_ZSt4wcin)
    *(.mark.library_data_end)
    *(.data .data$* .data.* .bss .bss$* .bss.* COMMON)
    *(.mark.data_end)
  }

  .startup BLOCK(__section_alignment__) : {
    *(.mark.library_constructors)
    *.a:*(SORT_BY_INIT_PRIORITY(.ctors.*))
    *.a:*(.ctors)
    *(.lockstep_prepare)
    *(.mark.program_constructors)
    *(SORT_BY_INIT_PRIORITY(.ctors.*))
    *(.ctors)
    *(.mark.constructors_end)
  }
} INSERT AFTER .text;
