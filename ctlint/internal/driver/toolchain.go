package driver

import (
	"fmt"
	"go/version"
	"regexp"
	"runtime"
)

var goRelease = regexp.MustCompile(`go1\.\d+`)

// checkToolchain refuses a later release of Go than the one that built ctlint,
// whose type checker cannot read that release's standard library.
func checkToolchain(toolchain string) error {
	built, used := goRelease.FindString(runtime.Version()), goRelease.FindString(toolchain)
	if built != "" && version.Compare(built, used) < 0 {
		return fmt.Errorf("this ctlint was built with %s and cannot check code with %s; install it again with %[2]s", built, used)
	}
	return nil
}
