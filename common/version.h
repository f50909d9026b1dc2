#pragma once

#define TILEJUDGE_VERSION "0.3.0"
