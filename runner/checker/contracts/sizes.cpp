#include "checker/contracts/sizes.hpp"

#include <algorithm>
#include <set>

namespace lockstep::contracts {

std::vector<Value> counts_in(check::Scale scale, const std::vector<Value>& constants) {
    std::set<Value> counts{scale.most};
    for (const Value count : {1, 2, 3, 5, 17, 256, 257, 65'536}) {
        if (count <= scale.most) counts.insert(count);
    }
    for (const Value constant : constants) {
        if (constant < scale.furthest) counts.insert(constant + 1);
    }
    return {counts.begin(), counts.end()};
}

std::vector<Value> values_in(const check::Domain& domain, const std::vector<Value>& constants) {
    std::set<Value> values(domain.common.begin(), domain.common.end());
    values.insert(domain.rare.begin(), domain.rare.end());
    std::vector<Value> edges{domain.most - 1, domain.most};
    for (const int bits : {7, 8, 15, 16, 31, 32})
        edges.insert(edges.end(), {(Value{1} << bits) - 1, Value{1} << bits});
    for (const Value constant : constants) edges.push_back(constant + 1);
    for (const Value edge : edges) {
        if (edge >= 1 && edge <= domain.most) values.insert(edge);
    }
    return {values.begin(), values.end()};
}

check::Scale for_threads(check::Scale scale) {
    return capped(scale, check::any_number_of_threads);
}

check::Scale capped(check::Scale scale, check::Scale cap) {
    return {std::min(scale.most, cap.most), std::min(scale.furthest, cap.furthest)};
}

}  // namespace lockstep::contracts
