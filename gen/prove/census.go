package main

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/sym"
)

// assemblyFiles returns, by package, the files of machine code under top that
// are not exempt. The expected packages are listed even if they have none.
func assemblyFiles(root, top string, expected, exempt []string) (map[string][]string, error) {
	files := map[string][]string{}
	for _, dir := range expected {
		files[dir] = nil
	}
	return files, fs.WalkDir(os.DirFS(root), top, func(name string, e fs.DirEntry, err error) error {
		if ext := strings.ToLower(path.Ext(name)); (ext == ".s" || ext == ".sx" || ext == ".syso") && !slices.Contains(exempt, name) {
			files[path.Dir(name)] = append(files[path.Dir(name)], filepath.Join(root, name))
		}
		return err
	})
}

// present fails unless fns has a function of each name.
func present(names []string, fns []*sym.Function) error {
	for _, name := range names {
		if !slices.ContainsFunc(fns, func(fn *sym.Function) bool { return fn.Name == name }) {
			return fmt.Errorf("%s is missing", name)
		}
	}
	return nil
}
