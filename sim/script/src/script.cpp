#include "lua.hpp"
