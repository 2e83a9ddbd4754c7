//go:build !purego

package cpu

import (
	"runtime/debug"
	"slices"
	"strings"

	syscpu "golang.org/x/sys/cpu"
)

// GOARM=7 does not promise NEON. x/sys/cpu finds it in Linux's auxiliary vector, and
// applies GODEBUG. Other systems, and bare metal, run the plain Go.
func detect() Features {
	if !syscpu.ARM.HasNEON {
		return 0
	}
	if build, ok := debug.ReadBuildInfo(); !ok || !ownsVectors(build.Settings) {
		return 0
	}
	return ARM
}

// ownsVectors reports whether a build is known to let kernels overwrite D8 to D15.
// C expects a call to keep those, but when it calls Go, the runtime saves them only in
// a hard-float build (crosscall2, in runtime/cgo).
func ownsVectors(settings []debug.BuildSetting) bool {
	return slices.ContainsFunc(settings, func(s debug.BuildSetting) bool {
		hardFloat := s.Value == "6" || s.Value == "7" || strings.HasSuffix(s.Value, ",hardfloat")
		return s.Key == "GOARM" && hardFloat || s.Key == "CGO_ENABLED" && s.Value == "0"
	})
}
