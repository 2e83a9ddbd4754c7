package asmparse

import (
	"cmp"
	"errors"
	"fmt"
	"go/constant"
	"go/types"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Predefined returns the macros that the go command defines for a target. The
// level is the value of GO386, GOAMD64, GOARM or GOARM64, and "" stands for the
// default.
func Predefined(goos, goarch, level string) map[string]string {
	defs := map[string]string{"GOOS_" + goos: "1", "GOARCH_" + goarch: "1"}
	switch {
	case goarch == "386":
		defs["GO386_"+cmp.Or(level, "sse2")] = "1"
	case goarch == "amd64":
		defs["GOAMD64_"+cmp.Or(level, "v1")] = "1"
	case goarch == "arm":
		for _, version := range []string{"5", "6", "7"} {
			if version <= cmp.Or(level, "7") {
				defs["GOARM_"+version] = "1"
			}
		}
	case goarch == "arm64" && level != "" && (!strings.HasPrefix(level, "v8.0") || strings.Contains(level, ",lse")):
		defs["GOARM64_LSE"] = "1"
	}
	return defs
}

// Headers finds the files that assembly includes.
type Headers struct {
	// Dirs are searched in order. The go command uses the package's directory
	// and then $GOROOT/pkg/include.
	Dirs []string
	// Package and Sizes, if both are set, provide go_asm.h.
	Package *types.Package
	Sizes   types.Sizes
	// ReadFile, if set, reads in place of the operating system.
	ReadFile func(path string) ([]byte, error)
}

// Include serves as [Config.Include]. When no directory has them, it makes
// go_asm.h from the package, and has its own textflag.h and funcdata.h.
func (h Headers) Include(name string) (path string, src []byte, err error) {
	read := h.ReadFile
	if read == nil {
		read = readHeader
	}
	dirs := h.Dirs
	if filepath.IsAbs(name) {
		dirs = []string{""}
	}
	for _, dir := range dirs {
		path := filepath.Join(dir, name)
		if src, err := read(path); !errors.Is(err, fs.ErrNotExist) {
			return path, src, err
		}
	}
	switch {
	case name == "textflag.h":
		return name, []byte(textflagHeader), nil
	case name == "funcdata.h":
		return name, []byte(funcdataHeader), nil
	case name == "go_asm.h" && h.Package != nil && h.Sizes != nil:
		return name, goAsmHeader(h.Package, h.Sizes), nil
	}
	return "", nil, fs.ErrNotExist
}

// readHeader will not wait on a device or a pipe, nor read much past the limit.
func readHeader(path string) ([]byte, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a regular file", path)
	}
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return io.ReadAll(io.LimitReader(f, maxExpansion+1))
}

// goAsmHeader defines const_Name for each constant of pkg, and Type__size and
// Type_field for each struct, as the compiler does.
func goAsmHeader(pkg *types.Package, sizes types.Sizes) []byte {
	var out []byte
	seen := map[string]bool{}
	define := func(name, value string) {
		if !seen[name] {
			seen[name] = true
			out = fmt.Appendf(out, "#define %s %s\n", name, value)
		}
	}
	for _, name := range pkg.Scope().Names() {
		switch obj := pkg.Scope().Lookup(name).(type) {
		case *types.Const:
			if k := obj.Val().Kind(); k == constant.Int || k == constant.Bool || k == constant.String {
				define("const_"+name, obj.Val().ExactString())
			}
		case *types.TypeName:
			st, ok := obj.Type().Underlying().(*types.Struct)
			if !ok || isGeneric(obj.Type()) {
				continue
			}
			define(name+"__size", fmt.Sprint(sizes.Sizeof(st)))
			var fields []*types.Var
			for f := range st.Fields() {
				fields = append(fields, f)
			}
			for i, offset := range sizes.Offsetsof(fields) {
				if fields[i].Name() != "_" {
					define(name+"_"+fields[i].Name(), fmt.Sprint(offset))
				}
			}
		}
	}
	return out
}

// isGeneric reports whether t still lacks type arguments, and so has no layout.
func isGeneric(t types.Type) bool {
	g, ok := t.(interface {
		TypeParams() *types.TypeParamList
		TypeArgs() *types.TypeList
	})
	return ok && g.TypeParams().Len() > g.TypeArgs().Len()
}

// The names and values that the toolchain's headers offer to assembly outside
// the runtime.
const (
	textflagHeader = `
#define NOPROF        (1<<0)
#define DUPOK         (1<<1)
#define NOSPLIT       (1<<2)
#define RODATA        (1<<3)
#define NOPTR         (1<<4)
#define WRAPPER       (1<<5)
#define NEEDCTXT      (1<<6)
#define TLSBSS        (1<<8)
#define NOFRAME       (1<<9)
#define REFLECTMETHOD (1<<10)
#define TOPFRAME      (1<<11)
#define ABIWRAPPER    (1<<12)
`
	funcdataHeader = `
#define PCDATA_UnsafePoint         0
#define PCDATA_StackMapIndex       1
#define FUNCDATA_ArgsPointerMaps   0
#define FUNCDATA_LocalsPointerMaps 1
#define GO_ARGS                    FUNCDATA $0, go_args_stackmap(SB)
#define NO_LOCAL_POINTERS          FUNCDATA $1, no_pointers_stackmap(SB)
#define GO_RESULTS_INITIALIZED     PCDATA $1, $1
`
)
