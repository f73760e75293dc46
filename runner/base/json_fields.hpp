// Records that are stored as JSON and read back. One function names a record's fields, in order,
// and serves both ways:
//
//     void place_fields(JsonFields& fields, Place& place) { fields.required("line", place.line); }
#pragma once

#include <utility>
#include <vector>

#include "base/json.hpp"

namespace lockstep {

/// Where a field is a record, or a list of them, `describe` is the function that names its fields.
class JsonFields {
public:
    /// `describe` works on a copy, so it may assign to the record whichever way it serves.
    template <class Record, class Describe>
    static Json write(Record record, Describe describe) {
        return written(record, describe);
    }

    /// Throws Json::exception if a required field is missing, or any is of another type.
    template <class Record, class Describe>
    static Record read(const Json& json, Describe describe) {
        Record record;
        fill(json, record, describe);
        return record;
    }

    template <class Value, class... Describe>
    void required(const char* key, Value& value, Describe... describe) {
        if (source_ != nullptr) return fill(source_->at(key), value, describe...);
        target_[key] = written(value, describe...);
    }

    /// Always written, but it may be missing from what is read.
    template <class Value, class... Describe>
    void always(const char* key, Value& value, Describe... describe) {
        if (source_ == nullptr || source_->contains(key)) required(key, value, describe...);
    }

    /// Left out when it is empty, false or 0.
    template <class Value, class... Describe>
    void sparse(const char* key, Value& value, Describe... describe) {
        if (source_ != nullptr || !is_empty(value)) always(key, value, describe...);
    }

    /// Left out when it has its usual value.
    template <class Value>
    void unless(const char* key, Value& value, const Value& usual) {
        if (source_ != nullptr) value = usual;
        if (source_ != nullptr || value != usual) always(key, value);
    }

    /// Written for others, and never read.
    void derived(const char* key, Json value) { target_[key] = std::move(value); }

private:
    explicit JsonFields(const Json* source) : source_(source) {}

    template <class Value>
    static bool is_empty(const Value& value) {
        return value == Value();
    }
    template <class Item>
    static bool is_empty(const std::vector<Item>& items) {
        return items.empty();
    }

    template <class Value>
    static Json written(const Value& value) {
        return value;
    }
    template <class Record, class Describe>
    static Json written(Record& record, Describe describe) {
        JsonFields fields(nullptr);
        describe(fields, record);
        return std::move(fields.target_);
    }
    template <class Record, class Describe>
    static Json written(std::vector<Record>& records, Describe describe) {
        Json list = Json::array();
        for (Record& record : records) list.push_back(written(record, describe));
        return list;
    }

    template <class Value>
    static void fill(const Json& json, Value& value) {
        value = json.get<Value>();
    }
    template <class Record, class Describe>
    static void fill(const Json& json, Record& record, Describe describe) {
        JsonFields fields(&json);
        describe(fields, record);
    }
    template <class Record, class Describe>
    static void fill(const Json& json, std::vector<Record>& records, Describe describe) {
        for (const Json& item : json) fill(item, records.emplace_back(), describe);
    }

    const Json* source_;  ///< null when writing
    Json target_;
};

}  // namespace lockstep
