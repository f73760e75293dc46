#include "benchmark/made_up_class.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "classroom/intake/zip.hpp"
#include "course/course.hpp"
#include "platform/files.hpp"

namespace lockstep::benchmark {
namespace {

std::vector<std::string> read_designs(const fs::path& first, const fs::path& folder) {
    std::vector<std::string> designs{read_text_file(first)};
    for (const fs::path& file : list_folder(folder)) {
        designs.push_back(read_text_file(file));
    }
    return designs;
}

/// `source`, with an eq_close that first runs `statement`.
std::string closing_with(const std::string& source, std::string_view statement) {
    return fmt::format(
        "#include <stdlib.h>\n#include <string.h>\n#include \"event_queue.h\"\n"
        "#define eq_close close_queue\n{}#undef eq_close\n"
        "void eq_close(event_queue* q) {{\n    {}\n    close_queue(q);\n}}\n",
        source, statement);
}

std::string as_utf16(std::string_view text) {
    std::string bytes = "\xFF\xFE";
    while (!text.empty()) {
        const char32_t letter = take_code_point(text);
        bytes += {static_cast<char>(letter & 0xFF), static_cast<char>(letter >> 8)};
    }
    return bytes;
}

void save_oddly(const fs::path& folder, const std::string& source, int way) {
    const std::string crlf = replace_all(source, "\n", "\r\n");
    if (way == 0) {
        write_file(folder / "Event_Queue.C", as_utf16(crlf));
    } else if (way == 1) {
        write_file(folder / fs::u8path("Übung 3/src/event_queue-1.c"), "\xEF\xBB\xBF" + crlf);
    } else if (way == 2) {
        write_file(folder / "event_queue.c",
                   "// caf\xE9\n" + source + "int main(void) { return 0; }\n");
        write_file(folder / "event_queue.h", "#error an edited copy\n");
    } else {
        make_folder(folder);
        intake::ZipWriter zip(folder / "homework.zip");
        zip.add("homework/event_queue.c", source);
        zip.add("__MACOSX/homework/._event_queue.c", "litter");
        zip.finish();
    }
}

class ClassWriter {
public:
    explicit ClassWriter(const Exercise& exercise)
        : correct_(read_designs(exercise.solution(), exercise.solutions_folder / "correct")),
          wrong_(read_designs(exercise.starter(), exercise.solutions_folder / "wrong")) {}

    /// Returns the verdicts that are right.
    std::vector<std::string> write(const fs::path& folder, int student) {
        const int seat = student % 30;
        const fs::path file = folder / "event_queue.c";
        const std::string own = fmt::format("const int student_number = {};\n", student);
        if (seat % 3 == 0) {
            write_file(file, wrong_[next_wrong_++ % wrong_.size()] + own);
            return {"fail"};
        }
        const std::string source = correct_[next_correct_++ % correct_.size()] + own;
        switch (seat) {
            case 4:
                write_file(file,
                           closing_with(source, student % 60 < 30
                                                    ? "for (;;) {}"
                                                    : "for (volatile unsigned i = 0;; ++i) {}"));
                return {"fail"};
            case 10:
                write_file(file,
                           closing_with(source, "for (;;) memset(malloc(1 << 20), 1, 1 << 20);"));
                return {"fail", "inconclusive"};
            case 16:
                write_file(file, source + "int unfinished(\n");
                return {"fail"};
            case 22:
                write_file(folder / "event_queue.pdf", "%PDF-1.7\n" + own);
                return {"error"};
            default:
                break;
        }
        if (seat >= 25) {
            save_oddly(folder, source, next_odd_++ % 4);
        } else {
            write_file(file, source);
        }
        return {"pass"};
    }

private:
    std::vector<std::string> correct_;
    std::vector<std::string> wrong_;
    std::size_t next_correct_ = 0;
    std::size_t next_wrong_ = 0;
    int next_odd_ = 0;
};

}  // namespace

std::vector<MadeUpStudent> write_class(const fs::path& folder, int size) {
    ClassWriter writer(Course::bundled().exercise("event-queue"));
    std::vector<MadeUpStudent> students;
    for (int student = 0; student < size; ++student) {
        const std::string id = fmt::format("student{:06}", student);
        students.push_back({id, writer.write(folder / id, student)});
    }
    return students;
}

}  // namespace lockstep::benchmark
