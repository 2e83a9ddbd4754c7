package main

import (
	"errors"
	"fmt"
	"go/version"
	"os"
	"path/filepath"
	"regexp"
	"runtime/debug"
	"slices"
	"strings"

	"golang.org/x/mod/module"
	"golang.org/x/mod/semver"

	"github.com/ctcrypto/ctcrypto/cmd/ctgo/internal/table"
)

// This file refuses the builds that would not be routed, or not wholly.

// check looks at the toolchain and the command line.
func (tc toolchain) check(line commandLine) error {
	release, _, _ := strings.Cut(tc.GOVERSION, " ")
	switch {
	case !slices.Contains(table.Releases, version.Lang(release)):
		return fmt.Errorf("cannot route %s: this ctgo knows only %s", tc.GOVERSION, strings.Join(table.Releases, " and "))
	case tc.GOWORK == "" && (tc.GOMOD == "" || tc.GOMOD == os.DevNull):
		return errors.New("this folder is in no module; ctgo needs one that names ctcrypto")
	case tc.GOFIPS140 != "" && tc.GOFIPS140 != "off":
		return fmt.Errorf("GOFIPS140 is %q, but ctcrypto is not a FIPS 140 module", tc.GOFIPS140)
	case slices.Contains(strings.Split(tc.GOEXPERIMENT, ","), "boringcrypto"):
		return errors.New("GOEXPERIMENT has boringcrypto, which would run in place of ctcrypto")
	case line.flag("compiler", tc.GOFLAGS) == "gccgo":
		return errors.New("cannot route gccgo's standard library")
	}
	for _, pkg := range line.packages {
		if strings.Contains(pkg, "@") && !strings.HasPrefix(pkg, ".") && !filepath.IsAbs(pkg) && (line.verb == "run" || line.verb == "install") {
			name, _, _ := strings.Cut(pkg, "@")
			return fmt.Errorf("%q is built outside your module, which names ctcrypto; add it with go get -tool, and ask for %q", pkg, name)
		}
	}
	return checkCoverage(line, tc.GOFLAGS)
}

// checkCoverage keeps edited packages from Go's cover tool, which reads no overlay.
func checkCoverage(line commandLine, goflags string) error {
	var patterns []string
	if list := line.flag("coverpkg", goflags); list != "" {
		patterns = strings.Split(list, ",")
	} else if line.verb == "test" && line.flag("cover", goflags)+line.flag("covermode", goflags)+line.flag("coverprofile", goflags) != "" {
		patterns = line.packages
	}
	for _, pattern := range patterns {
		wild := strings.NewReplacer(`/\.\.\.`, "(/.*)?", `\.\.\.`, ".*").Replace(regexp.QuoteMeta(pattern))
		matches := regexp.MustCompile("^" + strings.TrimPrefix(wild, `\./vendor/`) + "$")
		for _, pkg := range slices.Concat(table.Standard().Packages(), table.Extended().Packages()) {
			if pattern == "all" || pattern == "std" || pattern == "./vendor/..." || matches.MatchString(pkg) {
				return fmt.Errorf("cannot cover %q: Go would instrument %s without its edits; name only your own packages", pattern, pkg)
			}
		}
	}
	return nil
}

// checkVersions looks at the two modules that go.mod has chosen. One in a folder has no version.
func checkVersions(ours, xcrypto listedModule) error {
	if v := xcrypto.version(); v != "" && semver.Compare(v, table.OldestXCrypto) < 0 {
		return fmt.Errorf("cannot route %s %s: before %s it has primitives that ctgo does not know", table.XCrypto, v, table.OldestXCrypto)
	}
	info, _ := debug.ReadBuildInfo()
	if mine, v := info.Main.Version, ours.version(); v != "" && v != mine && semver.IsValid(mine) && !module.IsPseudoVersion(mine) {
		return fmt.Errorf("this is ctgo %s, but your module has ctcrypto %s; run: go install %s/cmd/ctgo", mine, v, table.Module)
	}
	return nil
}
