#pragma once

#include <memory>

#include <lockstep/present/looks.hpp>

#include "support/command.hpp"

namespace lockstep::cli {

/// `--looks DIR`, which the functions below honour.
Option looks_option();

/// `own`, which is a game's `GameInfo::looks` or a replay's `stored_looks`, with the files of `--looks`
/// replacing or adding by path. The match's `content` tells which names those may mean.
ContentFiles looks_files(const Context& context, ContentFiles own, const ContentFiles& content);

/// What `looks_files` describe.
std::shared_ptr<const present::Looks> load_looks(const Context& context, ContentFiles own,
                                                 const ContentFiles& content);

}  // namespace lockstep::cli
