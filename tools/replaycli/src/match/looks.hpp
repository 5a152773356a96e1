#pragma once

#include <memory>

#include <lockstep/present/looks.hpp>

#include "frame/command.hpp"

namespace lockstep::cli {

/// `--looks DIR`, which the functions below honour.
Option looks_option();

/// `own`, which is a game's `GameInfo::looks` or a replay's `stored_looks`, with the files of `--looks`
/// replacing or adding by path.
ContentFiles looks_files(const Context& context, ContentFiles own);

/// What `looks_files` describe.
std::shared_ptr<const present::Looks> load_looks(const Context& context, ContentFiles own);

}  // namespace lockstep::cli
