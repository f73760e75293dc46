# Empty sections that guest.ld puts at the bounds which the host must know.
.macro mark name, kind
    .section .mark.\name, "\kind"
    .balign 8
    .globl lockstep_\name
lockstep_\name:
.endm

mark library_code_begin, xr
    int3  # keeps the section when a program takes nothing from a library
mark library_code_end, xr
mark library_constructors, dw
mark program_constructors, dw
mark constructors_end, dw
mark library_data_begin, dw
mark library_data_end, dw
mark data_end, dw
mark data_begin, dw
    .globl __dso_handle
__dso_handle:
    .quad 0

# The directory of native thread-local storage. MinGW's own would have the loader call into the guest.
.section .tls$AAA, "dw"
    .zero 16  # keeps the section when a program has nothing in it

.data
    .balign 4
    .globl _tls_index
_tls_index:
    .long 0

.section .rdata, "dr"
    .balign 8
    .globl _tls_used, lockstep_tls_directory
_tls_used:
lockstep_tls_directory:
    .quad ___tls_start__, ___tls_end__, _tls_index, 0
    .long 0, 0
