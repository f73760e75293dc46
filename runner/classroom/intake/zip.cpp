#include "classroom/intake/zip.hpp"

#include <fmt/format.h>
#include <unzip.h>
#include <zip.h>

#include <algorithm>
#include <array>
#include <fstream>

#include "base/error.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "classroom/intake/file_names.hpp"
#include "platform/files.hpp"

namespace lockstep::intake {
namespace {

constexpr unsigned encrypted_flag = 1U << 0;
constexpr unsigned utf8_flag = 1U << 11;
constexpr unsigned made_on_unix = 3;
constexpr unsigned unix_type_mask = 0170000;
constexpr unsigned unix_link = 0120000;
constexpr unsigned unix_file = 0100000;

std::filebuf& buffer_of(void* stream) {
    return *static_cast<std::filebuf*>(stream);
}

/// minizip's own file access cannot open every path on Windows, so it is given std::filebuf.
/// Its "file name" is then a pointer to a std::filesystem::path.
zlib_filefunc64_def file_access() {
    zlib_filefunc64_def access{};
    access.zopen64_file = [](void*, const void* path, int mode) -> void* {
        const bool creates = (mode & ZLIB_FILEFUNC_MODE_CREATE) != 0;
        auto buffer = std::make_unique<std::filebuf>();
        buffer->open(*static_cast<const fs::path*>(path),
                     std::ios::binary | (creates ? std::ios::out : std::ios::in));
        return buffer->is_open() ? buffer.release() : nullptr;
    };
    access.zread_file = [](void*, void* stream, void* bytes, uLong size) -> uLong {
        return buffer_of(stream).sgetn(static_cast<char*>(bytes),
                                       static_cast<std::streamsize>(size));
    };
    access.zwrite_file = [](void*, void* stream, const void* bytes, uLong size) -> uLong {
        return buffer_of(stream).sputn(static_cast<const char*>(bytes),
                                       static_cast<std::streamsize>(size));
    };
    access.ztell64_file = [](void*, void* stream) -> ZPOS64_T {
        return buffer_of(stream).pubseekoff(0, std::ios::cur);
    };
    access.zseek64_file = [](void*, void* stream, ZPOS64_T offset, int origin) -> long {
        const auto from = origin == ZLIB_FILEFUNC_SEEK_SET   ? std::ios::beg
                          : origin == ZLIB_FILEFUNC_SEEK_CUR ? std::ios::cur
                                                             : std::ios::end;
        return buffer_of(stream).pubseekoff(static_cast<std::streamoff>(offset), from) < 0 ? -1 : 0;
    };
    access.zclose_file = [](void*, void* stream) {
        const std::unique_ptr<std::filebuf> buffer(&buffer_of(stream));
        return buffer->close() != nullptr ? 0 : -1;
    };
    access.zerror_file = [](void*, void*) { return 0; };
    return access;
}

/// Windows Explorer writes names in the console's code page, which in the West is 437.
std::string decode_name(std::string_view name, const std::string& encoding) {
    constexpr std::u16string_view upper_half =
        u"ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑªº¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐"
        u"└┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■\u00a0";
    static_assert(upper_half.size() == 128);
    if (is_valid_utf8(name)) {
        return std::string(name);
    }
    std::string decoded;
    if (!encoding.empty()) {
        for (const std::string_view part : split(name, '/')) {
            decoded += decoded_name(part, encoding).value_or(spelled_name(part)) + "/";
        }
        return decoded.substr(0, decoded.size() - 1);
    }
    unsigned char previous = 0;
    for (const unsigned char byte : name) {
        // Where slashes part the folders, a backslash is the second half of an East Asian letter.
        if (byte == '\\' && previous >= 128 && contains(name, "/")) {
            decoded += spelled_name("\\");
        } else {
            append_utf8(decoded, byte < 128 ? byte : upper_half[byte - 128]);
        }
        previous = byte;
    }
    return decoded;
}

[[noreturn]] void throw_damaged() {
    throw Error("it is damaged, or is not a zip archive");
}

unz_file_info64 current_info(void* archive) {
    unz_file_info64 info{};
    if (unzGetCurrentFileInfo64(archive, &info, nullptr, 0, nullptr, 0, nullptr, 0) != UNZ_OK) {
        throw_damaged();
    }
    return info;
}

ZipEntry current_entry(void* archive, const std::string& encoding) {
    constexpr std::size_t longest_name = 1024;
    unz_file_info64 info = current_info(archive);
    if (info.size_filename > longest_name) {
        throw Error(fmt::format("it has a name of more than {} bytes", longest_name));
    }
    std::string name(info.size_filename, '\0');
    unz64_file_pos position{};
    if (unzGetCurrentFileInfo64(archive, &info, name.data(), name.size(), nullptr, 0, nullptr, 0) !=
            UNZ_OK ||
        unzGetFilePos64(archive, &position) != UNZ_OK) {
        throw_damaged();
    }
    ZipEntry entry;
    entry.name =
        replace_all(decode_name(name, encoding), "\\", "/");  // Windows PowerShell writes these
    entry.size = info.uncompressed_size;
    entry.is_folder = ends_with(entry.name, "/");
    entry.is_link =
        info.version >> 8 == made_on_unix && (info.external_fa >> 16 & unix_type_mask) == unix_link;
    entry.directory_offset = position.pos_in_zip_directory;
    entry.index = position.num_of_file;
    return entry;
}

void open_entry(void* archive, const ZipEntry& entry) {
    const unz64_file_pos position{entry.directory_offset, entry.index};
    if (unzGoToFilePos64(archive, &position) != UNZ_OK) {
        throw_damaged();
    }
    const unz_file_info64 info = current_info(archive);
    if ((info.flag & encrypted_flag) != 0) {
        throw Error("it is protected by a password");
    }
    if (info.compression_method != 0 && info.compression_method != Z_DEFLATED) {
        throw Error("it is compressed by a method other than deflate");
    }
    if (unzOpenCurrentFile(archive) != UNZ_OK) {
        throw_damaged();
    }
}

}  // namespace

ZipReader::ZipReader(const fs::path& archive) : archive_(nullptr, unzClose) {
    zlib_filefunc64_def access = file_access();
    archive_.reset(unzOpen2_64(&archive, &access));
    if (!archive_) {
        throw Error("it is empty or damaged, or is not a zip archive");
    }
}

std::vector<ZipEntry> ZipReader::entries(std::size_t most, const std::string& encoding) {
    const std::lock_guard lock(mutex_);
    std::vector<ZipEntry> entries;
    int status = unzGoToFirstFile(archive_.get());
    for (; status == UNZ_OK; status = unzGoToNextFile(archive_.get())) {
        if (entries.size() == most) {
            throw Error(fmt::format("it has more than {} entries", most));
        }
        entries.push_back(current_entry(archive_.get(), encoding));
    }
    if (status != UNZ_END_OF_LIST_OF_FILE) {
        throw_damaged();
    }
    return entries;
}

void ZipReader::copy(const ZipEntry& entry, std::uint64_t most, std::ostream& to) {
    const std::lock_guard lock(mutex_);
    open_entry(archive_.get(), entry);
    std::array<char, 1 << 14> piece{};
    for (std::uint64_t left = std::min(entry.size, most); left > 0;) {
        const int count = unzReadCurrentFile(archive_.get(), piece.data(),
                                             std::min<std::uint64_t>(left, piece.size()));
        if (count <= 0) {
            throw_damaged();
        }
        to.write(piece.data(), count);
        left -= count;
    }
    if (unzCloseCurrentFile(archive_.get()) != UNZ_OK) {  // the checksum
        throw_damaged();
    }
}

ZipWriter::ZipWriter(const fs::path& archive)
    : name_(archive.u8string()),
      archive_(nullptr, [](void* zip) { return zipClose(zip, nullptr); }) {
    zlib_filefunc64_def access = file_access();
    archive_.reset(zipOpen2_64(&archive, APPEND_STATUS_CREATE, nullptr, &access));
    if (!archive_) {
        throw Error(fmt::format("cannot create {}", name_));
    }
}

void ZipWriter::add(const std::string& name, std::string_view content, bool executable) {
    constexpr int memory_level = 8;
    zip_fileinfo info{};
    info.tmz_date.tm_year = 2020;
    info.tmz_date.tm_mday = 1;
    info.external_fa = static_cast<uLong>(unix_file | (executable ? 0755 : 0644)) << 16;
    const bool written =
        zipOpenNewFileInZip4(archive_.get(), name.c_str(), &info, nullptr, 0, nullptr, 0, nullptr,
                             Z_DEFLATED, Z_DEFAULT_COMPRESSION, 0, -MAX_WBITS, memory_level,
                             Z_DEFAULT_STRATEGY, nullptr, 0, made_on_unix << 8,
                             utf8_flag) == ZIP_OK &&
        zipWriteInFileInZip(archive_.get(), content.data(), content.size()) == ZIP_OK &&
        zipCloseFileInZip(archive_.get()) == ZIP_OK;
    if (!written) {
        throw Error(fmt::format("cannot write {}", name_));
    }
}

void ZipWriter::finish() {
    if (zipClose(archive_.release(), nullptr) != ZIP_OK) {
        throw Error(fmt::format("cannot write {}", name_));
    }
}

}  // namespace lockstep::intake
