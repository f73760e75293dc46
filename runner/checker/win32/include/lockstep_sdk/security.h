// Security descriptors, which are accepted and ignored.
#pragma once

#include "types.h"

#define SECURITY_DESCRIPTOR_REVISION 1
#define SECURITY_DESCRIPTOR_MIN_LENGTH sizeof(SECURITY_DESCRIPTOR)
#define SE_DACL_PRESENT 0x4

typedef struct _ACL* PACL;
typedef PVOID PSID, PSECURITY_DESCRIPTOR;

typedef struct _SECURITY_DESCRIPTOR {
    BYTE Revision, Sbz1;
    WORD Control;
    PSID Owner, Group;
    PACL Sacl, Dacl;
} SECURITY_DESCRIPTOR;

LOCKSTEP_BEGIN_C
BOOL InitializeSecurityDescriptor(PSECURITY_DESCRIPTOR descriptor, DWORD revision)
    LOCKSTEP_LABEL(InitializeSecurityDescriptor);
BOOL SetSecurityDescriptorDacl(PSECURITY_DESCRIPTOR descriptor, BOOL is_present, PACL list,
                               BOOL is_default) LOCKSTEP_LABEL(SetSecurityDescriptorDacl);
LOCKSTEP_END_C
