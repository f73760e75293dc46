// Linked, uninstrumented, into a C++ guest that has a stream. libstdc++ changes the stream, and
// what `>>` reads into, where the model cannot see. The runner wraps each symbol named here.
#include <cstddef>

extern "C" void lockstep_library_write(const void* address, std::size_t size, const void* caller);
extern "C" void lockstep___stream_used(const void* stream, const void* caller);

// Each takes the stream and a target, of which it writes `size` bytes, and at most two more words.
#define WATCH(size, symbol)                                                                   \
    extern "C" void* __real_##symbol(void* stream, void* target, void* third, void* fourth);  \
    extern "C" void* __wrap_##symbol(void* stream, void* target, void* third, void* fourth) { \
        void* const result = __real_##symbol(stream, target, third, fourth);                  \
        lockstep___stream_used(stream, __builtin_return_address(0));                          \
        lockstep_library_write(target, size, __builtin_return_address(0));                    \
        return result;                                                                        \
    }

// clang-format off
// Numbers and characters. Whoever reads one reads its first byte.
WATCH(1, _ZNSirsERs)
WATCH(1, _ZNSirsERi)
WATCH(1, _ZNSi10_M_extractIbEERSiRT_)
WATCH(1, _ZNSi10_M_extractItEERSiRT_)
WATCH(1, _ZNSi10_M_extractIjEERSiRT_)
WATCH(1, _ZNSi10_M_extractIlEERSiRT_)
WATCH(1, _ZNSi10_M_extractImEERSiRT_)
WATCH(1, _ZNSi10_M_extractIxEERSiRT_)
WATCH(1, _ZNSi10_M_extractIyEERSiRT_)
WATCH(1, _ZNSi10_M_extractIfEERSiRT_)
WATCH(1, _ZNSi10_M_extractIdEERSiRT_)
WATCH(1, _ZNSi10_M_extractIeEERSiRT_)
WATCH(1, _ZNSi3getERc)
WATCH(1, _ZStrsIcSt11char_traitsIcEERSt13basic_istreamIT_T0_ES6_RS3_)
WATCH(1, _ZNSt13basic_istreamIwSt11char_traitsIwEErsERi)
WATCH(1, _ZNSt13basic_istreamIwSt11char_traitsIwEE10_M_extractIjEERS2_RT_)
WATCH(1, _ZNSt13basic_istreamIwSt11char_traitsIwEE10_M_extractIdEERS2_RT_)

// Output. A double is in a register of its own, which is left alone.
WATCH(0, _ZStlsISt11char_traitsIcEERSt13basic_ostreamIcT_ES5_PKc)
WATCH(0, _ZStlsISt11char_traitsIcEERSt13basic_ostreamIcT_ES5_c)
WATCH(0, _ZNSolsEi)
WATCH(0, _ZNSo9_M_insertIlEERSoT_)
WATCH(0, _ZNSo9_M_insertImEERSoT_)
WATCH(0, _ZNSo9_M_insertIxEERSoT_)
WATCH(0, _ZNSo9_M_insertIyEERSoT_)
WATCH(0, _ZNSo9_M_insertIdEERSoT_)

// Strings, by their pointer and their length.
WATCH(16, _ZStrsIcSt11char_traitsIcESaIcEERSt13basic_istreamIT_T0_ES7_RNSt7__cxx1112basic_stringIS4_S5_T1_EE)
WATCH(16, _ZSt7getlineIcSt11char_traitsIcESaIcEERSt13basic_istreamIT_T0_ES7_RNSt7__cxx1112basic_stringIS4_S5_T1_EE)
WATCH(16, _ZSt7getlineIcSt11char_traitsIcESaIcEERSt13basic_istreamIT_T0_ES7_RNSt7__cxx1112basic_stringIS4_S5_T1_EES4_)
WATCH(16, _ZStrsIwSt11char_traitsIwESaIwEERSt13basic_istreamIT_T0_ES7_RNSt7__cxx1112basic_stringIS4_S5_T1_EE)
WATCH(16, _ZSt7getlineIwSt11char_traitsIwESaIwEERSt13basic_istreamIT_T0_ES7_RNSt7__cxx1112basic_stringIS4_S5_T1_EE)
WATCH(16, _ZSt7getlineIwSt11char_traitsIwESaIwEERSt13basic_istreamIT_T0_ES7_RNSt7__cxx1112basic_stringIS4_S5_T1_EES4_)

// Arrays of characters, in and out. The type of their length is part of the name.
#ifdef _WIN32
WATCH(1, _ZSt17__istream_extractRSiPcx)
WATCH(1, _ZNSi3getEPcx)
WATCH(1, _ZNSi3getEPcxc)
WATCH(1, _ZNSi7getlineEPcx)
WATCH(1, _ZNSi7getlineEPcxc)
WATCH(0, _ZSt16__ostream_insertIcSt11char_traitsIcEERSt13basic_ostreamIT_T0_ES6_PKS3_x)
#else
WATCH(1, _ZSt17__istream_extractRSiPcl)
WATCH(1, _ZNSi3getEPcl)
WATCH(1, _ZNSi3getEPclc)
WATCH(1, _ZNSi7getlineEPcl)
WATCH(1, _ZNSi7getlineEPclc)
WATCH(0, _ZSt16__ostream_insertIcSt11char_traitsIcEERSt13basic_ostreamIT_T0_ES6_PKS3_l)
#endif
// clang-format on
