#pragma once

#include <nlohmann/json_fwd.hpp>

#include "core/formats/hdf5_listing.h"

/// What passes between a reader and its child process.
namespace tilescope::h5 {

enum class Errand : uint8_t { List, Unpack };

std::unique_ptr<ChildProcess> isolated(Errand errand, const nlohmann::json& order);
std::string damageFrom(const ChildProcess::Died& death);

/// The child's side of each errand.
void listInChild(const nlohmann::json& order, const ChildProcess::Line& line);
void unpackInChild(const nlohmann::json& order, const ChildProcess::Line& line);

nlohmann::json packed(const Dataset& dataset);
Dataset unpacked(const nlohmann::json& fields);

}  // namespace tilescope::h5
