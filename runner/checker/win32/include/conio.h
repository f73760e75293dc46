// The keyboard and the screen, without stdio.
#pragma once

#include "lockstep_sdk/crt.h"

LOCKSTEP_BEGIN_C
int _getch(void) LOCKSTEP_LABEL(_getch);
int _getche(void) LOCKSTEP_LABEL(_getche);
int _getwch(void) LOCKSTEP_LABEL(_getwch);
int _getwche(void) LOCKSTEP_LABEL(_getwche);
int _kbhit(void) LOCKSTEP_LABEL(_kbhit);
int _putch(int character) LOCKSTEP_LABEL(_putch);
int _cputs(const char* text) LOCKSTEP_LABEL(_cputs);
int _cprintf(const char* format, ...) LOCKSTEP_LABEL(_cprintf);
LOCKSTEP_END_C

#define getch _getch
#define getche _getche
#define kbhit _kbhit
#define putch _putch
#define cputs _cputs
#define cprintf _cprintf
