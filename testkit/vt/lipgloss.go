package vt

import _ "github.com/flipbook/flipbook/testkit/internal/pinned" // frames do not depend on the terminal
