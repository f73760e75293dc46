#include "workbook/study/lesson_links.hpp"

#include "base/text.hpp"
#include "platform/browser.hpp"
#include "platform/files.hpp"
#include "text/markdown.hpp"

namespace lockstep::workbook {
namespace {

constexpr int weight_of_heading = 100;

struct Section {
    std::string heading;
    int score = 0;
};

int mentions(const std::string& text, const std::string& topic) {
    const auto plain = [](const std::string& words) {
        return replace_all(replace_all(to_lower(words), "-", " "), "\n", " ");
    };
    const std::string words = plain(text);
    const std::string wanted = plain(topic);
    int count = 0;
    for (auto at = words.find(wanted); at != std::string::npos; at = words.find(wanted, at + 1)) {
        ++count;
    }
    return count;
}

std::vector<Section> sections_of(const Module& module, const std::string& topic) {
    std::vector<Section> sections;
    const Node lesson = parse_markdown(read_text_file(module.lesson()));
    for (const Node& node : lesson.children) {
        const std::string text = plain_text(node);
        if (node.element == Element::heading) {
            sections.push_back({text, weight_of_heading * mentions(text, topic)});
        } else if (!sections.empty()) {
            sections.back().score += mentions(text, topic);
        }
    }
    return sections;
}

}  // namespace

LessonFinder lesson_finder(const Course& course) {
    return [course](const std::string& topic) {
        std::optional<LessonLink> link;
        int best = 0;
        for (const Module& module : course.modules()) {
            if (!is_file(module.lesson())) continue;
            for (const Section& section : sections_of(module, topic)) {
                if (section.score <= best) continue;
                best = section.score;
                const bool is_title = ends_with(section.heading, module.title);
                link = {module.id, is_title ? module.title : module.title + ": " + section.heading,
                        file_address(module.lesson()) + "#" + anchor_for(section.heading)};
            }
        }
        return link;
    };
}

}  // namespace lockstep::workbook
