package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"go/version"
	"io"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"github.com/ctcrypto/ctcrypto/cmd/ctgo/internal/edit"
	"github.com/ctcrypto/ctcrypto/cmd/ctgo/internal/table"
)

// A toolchain is what go env says in the user's folder, after GOTOOLCHAIN has had its way.
type toolchain struct {
	GOROOT, GOVERSION, GOMODCACHE, GOFLAGS, GOFIPS140, GOEXPERIMENT string
	GOMOD, GOWORK, GOOS, GOARCH                                     string
}

// A listed package is what go list says of one.
type listed struct {
	ImportPath, Dir string
	Module          listedModule
	Error           *struct{ Err string }
}

type listedModule struct {
	Version, Dir string
	Replace      *listedModule
}

func (m listedModule) version() string {
	if m.Replace != nil {
		return m.Replace.Version
	}
	return m.Version
}

const tool = table.Module + "/cmd/ctgo"

// testMainImports is a file that is never compiled, because of its package's name, but
// whose import the go command resolves. A test's main function uses crypto/sha256, and the
// go command adds that too late to find a module for what it now imports.
const testMainImports = "package documentation\n\nimport _ \"crypto/sha256\"\n"

// route returns the go command that does what line asks, on the edited source.
func route(line commandLine) (*exec.Cmd, error) {
	var tc toolchain
	if err := ask(line, func(d *json.Decoder) error { return d.Decode(&tc) },
		"env", "-json", "GOROOT", "GOVERSION", "GOMODCACHE", "GOFLAGS", "GOFIPS140", "GOEXPERIMENT",
		"GOMOD", "GOWORK", "GOOS", "GOARCH"); err != nil {
		return nil, err
	}
	if err := tc.check(line); err != nil {
		return nil, err
	}
	user, err := readOverlay(line.flag("overlay", tc.GOFLAGS), line.dir)
	if err != nil {
		return nil, err
	}
	if line.flag("mod", tc.GOFLAGS) == "mod" {
		// The build must not move to another x/crypto once that has been found.
		resolve := slices.Concat([]string{"list", "-e", "-deps", "-test", "-json=Name", "-buildvcs=false"}, line.passing("mod", "modfile", "overlay", "tags"), line.packages)
		if err := ask(line, func(*json.Decoder) error { return nil }, resolve...); err != nil {
			return nil, err
		}
		line.flags["mod"] = "readonly"
	}
	packages, err := findPackages(line)
	if err != nil {
		return nil, err
	}

	changed, err := table.Standard().Apply(edit.Tree{Dir: tc.standardDir, Read: user.read})
	if err != nil {
		return nil, fmt.Errorf("cannot route %s: %w", tc.GOVERSION, err)
	}
	changed[filepath.Join(tc.standardDir("unsafe"), "ctgo.go")] = []byte(testMainImports)
	var xcrypto listed
	more, err := table.Extended().Apply(edit.Tree{Read: user.read, Dir: func(pkg string) string {
		if packages[pkg].Dir != "" {
			xcrypto = packages[pkg]
		}
		return packages[pkg].Dir
	}})
	if err != nil {
		return nil, fmt.Errorf("cannot route %s %s: %w", table.XCrypto, xcrypto.Module.Version, err)
	}

	if err := checkVersions(packages[tool].Module, xcrypto.Module); err != nil {
		return nil, err
	}

	store, err := openStore()
	if err != nil {
		return nil, err
	}
	env := append(os.Environ(), "GOROOT="+tc.GOROOT)
	copied := "" // a module that cannot be overlaid
	if within(tc.GOMODCACHE, xcrypto.Dir) {
		copied = xcrypto.Module.Dir
	} else {
		maps.Copy(changed, more)
	}
	if copied != "" || within(tc.GOMODCACHE, tc.GOROOT) {
		mirror, err := store.mirror(tc.GOMODCACHE, copied, more)
		if err != nil {
			return nil, err
		}
		env = append(env, "GOMODCACHE="+mirror)
		tc.restoreModCache(line)
	}
	if line.flags["overlay"], err = store.overlay(user, changed); err != nil {
		return nil, err
	}
	// Any other go might have another GOROOT, and would ignore the overlay without a word.
	cmd := exec.Command(filepath.Join(tc.GOROOT, "bin", "go"), line.with(slices.Concat([]string{line.verb}, line.passing(rewritten...), line.rest))...)
	cmd.Env = env
	return cmd, nil
}

// restoreModCache makes a program or a test run with the user's GOMODCACHE, in case it runs go.
func (tc toolchain) restoreModCache(line commandLine) {
	if line.verb != "run" && line.verb != "test" || runtime.GOOS == "windows" {
		return
	}
	runner := line.flag("exec", tc.GOFLAGS)
	if runner == "" && (tc.GOOS != runtime.GOOS || tc.GOARCH != runtime.GOARCH) {
		if _, err := exec.LookPath("go_" + tc.GOOS + "_" + tc.GOARCH + "_exec"); err == nil { // as go would
			runner = "go_" + tc.GOOS + "_" + tc.GOARCH + "_exec"
		}
	}
	quote := "'" // go's quoting has no escapes
	if strings.Contains(tc.GOMODCACHE, quote) {
		quote = `"`
	}
	line.flags["exec"] = "env " + quote + "GOMODCACHE=" + tc.GOMODCACHE + quote + " " + runner
}

// standardDir returns the folder of a package of the standard library, or "" for one that
// this release lacks.
func (tc toolchain) standardDir(pkg string) string {
	if first, _, _ := strings.Cut(pkg, "/"); strings.Contains(first, ".") {
		pkg = "vendor/" + pkg
	}
	if since := table.Since[pkg]; since != "" && version.Compare(version.Lang(strings.Fields(tc.GOVERSION)[0]), since) < 0 {
		return ""
	}
	return filepath.Join(tc.GOROOT, "src", filepath.FromSlash(pkg))
}

// unavailable matches go list's reasons why a build cannot have a package at all.
var unavailable = regexp.MustCompile(`missing go.sum entry|no required module provides|cannot find (module providing )?package`)

// findPackages locates the packages of x/crypto that the build could use, and makes
// sure that it can use ours.
func findPackages(line commandLine) (map[string]listed, error) {
	args := slices.Concat([]string{"list", "-e", "-find", "-json=ImportPath,Dir,Module,Error", "-buildvcs=false"},
		line.passing("mod", "modfile", "overlay"), []string{tool}, table.Extended().Packages())
	found := map[string]listed{}
	err := ask(line, func(d *json.Decoder) error {
		for {
			var p listed
			if err := d.Decode(&p); err == io.EOF {
				return nil
			} else if err != nil {
				return err
			}
			found[p.ImportPath] = p
		}
	}, args...)
	if err != nil {
		return nil, err
	}
	if found[tool].Dir == "" {
		return nil, errors.New("your module does not name ctcrypto; run: go get -tool " + tool)
	}
	// A download that failed now might succeed in the build, which would then get it unedited.
	for _, p := range found {
		if p.Dir == "" && p.Error != nil && !unavailable.MatchString(p.Error.Err) {
			return nil, fmt.Errorf("cannot find %s: %s", p.ImportPath, p.Error.Err)
		}
	}
	return found, nil
}

// ask runs a go command, and reads its JSON. If it fails, its own message has been shown.
func ask(line commandLine, read func(*json.Decoder) error, args ...string) error {
	cmd := exec.Command("go", line.with(args)...)
	cmd.Stderr = os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return err
	}
	return read(json.NewDecoder(bytes.NewReader(out)))
}

func within(dir, name string) bool {
	rest, err := filepath.Rel(dir, name)
	return err == nil && filepath.IsLocal(rest)
}
