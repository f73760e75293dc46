#include "checker/memory/access.hpp"
#include "checker/win32/everyday/everyday.hpp"

namespace lockstep::checker {

LOCKSTEP_EXPORT BOOL InitializeSecurityDescriptor(PSECURITY_DESCRIPTOR descriptor, DWORD revision) {
    constexpr DWORD unknown_revision = 1305;
    enter_everyday("InitializeSecurityDescriptor");
    if (revision != SECURITY_DESCRIPTOR_REVISION) return fail_with(unknown_revision);
    SECURITY_DESCRIPTOR empty{};
    empty.Revision = SECURITY_DESCRIPTOR_REVISION;
    store_result(static_cast<SECURITY_DESCRIPTOR*>(descriptor), empty);
    return TRUE;
}

LOCKSTEP_EXPORT BOOL SetSecurityDescriptorDacl(PSECURITY_DESCRIPTOR descriptor, BOOL is_present,
                                               PACL list, BOOL /*is_default*/) {
    enter_everyday("SetSecurityDescriptorDacl");
    auto* const fields = static_cast<SECURITY_DESCRIPTOR*>(descriptor);
    store_result(&fields->Control, is_present != FALSE ? SE_DACL_PRESENT : 0);
    store_result(&fields->Dacl, list);
    return TRUE;
}

}  // namespace lockstep::checker
