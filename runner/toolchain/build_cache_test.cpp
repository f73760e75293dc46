#include "toolchain/build_cache.hpp"

#include <doctest/doctest.h>

#include <atomic>
#include <future>
#include <thread>

#include "base/error.hpp"

namespace lockstep {
namespace {

struct CountingCache {
    TemporaryFolder folder;
    BuildCache cache{folder.path(), 250'000};  // room for two entries
    std::atomic<int> builds{0};

    CacheEntry get(const std::string& key) {
        return cache.get_or_build(key, [this](const fs::path& into) {
            ++builds;
            write_file(into / "built", std::string(100'000, 'b'));
        });
    }

    void make_old(const std::string& key, int hours) {
        const fs::path manifest = get(key).folder / ".manifest";
        fs::last_write_time(manifest, fs::last_write_time(manifest) - std::chrono::hours(hours));
    }
};

TEST_CASE_FIXTURE(CountingCache, "callers with one key share one build") {
    std::vector<std::future<std::size_t>> callers(6);
    for (auto& caller : callers) {
        caller = std::async(std::launch::async,
                            [this] { return read_file(get("key").folder / "built").size(); });
    }
    for (auto& caller : callers) CHECK(caller.get() == 100'000);
    CHECK(builds == 1);
}

TEST_CASE_FIXTURE(CountingCache, "a damaged entry is built again") {
    const fs::path entry = get("key").folder;
    SUBCASE("changed, at the same size") {
        write_file(entry / "built", std::string(100'000, 'x'));
    }
    SUBCASE("a file gone") {
        fs::remove(entry / "built");
    }
    SUBCASE("the manifest cut") {
        write_file(entry / ".manifest", "");
    }
    SUBCASE("the whole cache gone") {
        fs::remove_all(folder.path());
    }
    CHECK_FALSE(cache.find("key").has_value());
    CHECK(read_file(get("key").folder / "built").front() == 'b');
    CHECK(builds == 2);
}

TEST_CASE_FIXTURE(CountingCache, "a build that fails leaves nothing") {
    const auto failing = [](const fs::path& into) {
        write_file(into / "half", "");
        throw Error("failed");
    };
    CHECK_THROWS_AS(cache.get_or_build("key", failing), Error);
    CHECK_FALSE(cache.find("key").has_value());
    CHECK(list_folder(folder.path() / "drafts").empty());
}

TEST_CASE_FIXTURE(CountingCache, "past the cap, the least recently used entry goes") {
    make_old("first", 2);
    make_old("second", 1);
    get("first");
    get("third");
    CHECK(cache.find("first").has_value());
    CHECK_FALSE(cache.find("second").has_value());
    CHECK(cache.find("third").has_value());
}

TEST_CASE_FIXTURE(CountingCache, "an entry in use is never evicted") {
    const CacheEntry held = get("held");
    make_old("held", 9);
    for (const char* key : {"a", "b", "c"}) get(key);
    CHECK(is_file(held.folder / "built"));
    CHECK(list_folder(folder.path() / "entries").size() == 2);
}

TEST_CASE_FIXTURE(CountingCache, "a text is stored and loaded") {
    CHECK_FALSE(cache.load_text("key").has_value());
    cache.store_text("key", "report");
    CHECK(cache.load_text("key").value_or("") == "report");
    cache.store_text("key", "a newer one");
    CHECK(cache.get_or_build_text("key", [] { return "not asked for"; }) == "a newer one");
}

}  // namespace
}  // namespace lockstep
