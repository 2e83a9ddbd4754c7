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
	"slices"
	"strings"

	"github.com/ctcrypto/ctcrypto/cmd/ctgo/internal/edit"
	"github.com/ctcrypto/ctcrypto/cmd/ctgo/internal/table"
)

// A toolchain is what go env says in the user's folder, after GOTOOLCHAIN has had its way.
type toolchain struct{ GOROOT, GOVERSION, GOMODCACHE, GOFLAGS, GOFIPS140, GOEXPERIMENT string }

// A listed package is what go list says of one.
type listed struct {
	ImportPath, Dir string
	Module          struct{ Version, Dir string }
	Error           *struct{ Err string }
}

// testMainImports is a file that is never compiled, because of its package's name, but
// whose import the go command resolves. A test's main function uses crypto/sha256, and the
// go command adds that too late to find a module for what it now imports.
const testMainImports = "package documentation\n\nimport _ \"crypto/sha256\"\n"

// route returns the go command that does what line asks, on the edited source.
func route(line commandLine) (*exec.Cmd, error) {
	var tc toolchain
	if err := ask(line, func(d *json.Decoder) error { return d.Decode(&tc) },
		"env", "-json", "GOROOT", "GOVERSION", "GOMODCACHE", "GOFLAGS", "GOFIPS140", "GOEXPERIMENT"); err != nil {
		return nil, err
	}
	if err := tc.check(line); err != nil {
		return nil, err
	}
	user, err := readOverlay(line.flag("overlay", tc.GOFLAGS), line.dir)
	if err != nil {
		return nil, err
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
	}
	overlay, err := store.overlay(user, changed)
	if err != nil {
		return nil, err
	}
	// Any other go might have another GOROOT, and would ignore the overlay without a word.
	cmd := exec.Command(filepath.Join(tc.GOROOT, "bin", "go"), line.with(append([]string{line.verb, "-overlay=" + overlay}, line.rest...))...)
	cmd.Env = env
	return cmd, nil
}

// check refuses a build that would not be routed, or not all of it.
func (tc toolchain) check(line commandLine) error {
	release, _, _ := strings.Cut(tc.GOVERSION, " ")
	switch {
	case !slices.Contains(table.Releases, version.Lang(release)):
		return fmt.Errorf("cannot route %s: this ctgo knows only %s", tc.GOVERSION, strings.Join(table.Releases, " and "))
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
	return nil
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
	const tool = table.Module + "/cmd/ctgo"
	args := []string{"list", "-e", "-find", "-json=ImportPath,Dir,Module,Error", "-buildvcs=false"}
	for _, name := range []string{"mod", "modfile", "overlay"} {
		if value, ok := line.flags[name]; ok {
			args = append(args, "-"+name+"="+value)
		}
	}
	args = append(args, tool)
	for _, f := range table.Extended().Funcs {
		args = append(args, f.In)
	}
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

// with puts the user's -C before the go command's other arguments.
func (c commandLine) with(args []string) []string {
	if c.dir == "" {
		return args
	}
	return append([]string{"-C", c.dir}, args...)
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
