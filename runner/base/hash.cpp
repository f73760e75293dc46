#include "base/hash.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <mbedtls/md.h>

#include <array>

#include "base/error.hpp"

namespace lockstep {

std::string sha256(std::string_view bytes) {
    std::array<unsigned char, 32> digest{};
    if (mbedtls_md(mbedtls_md_info_from_type(MBEDTLS_MD_SHA256),
                   reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(),
                   digest.data()) != 0) {
        throw Error("this build of mbedTLS cannot compute SHA-256");
    }
    return fmt::format("{:02x}", fmt::join(digest, ""));
}

Hasher& Hasher::add(std::string_view part) {
    digests_ += sha256(part);
    return *this;
}

std::string Hasher::hex() const {
    return sha256(digests_).substr(0, 32);
}

}  // namespace lockstep
