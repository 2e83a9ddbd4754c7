// Package encoding says which extensions a processor needs for an instruction,
// as Go's assembler encodes it. An extension has the name of its constant in
// internal/cpu. An instruction that is not listed here is an error.
package encoding

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ctcrypto/ctcrypto/internal/asmparse"
)

// Needs returns the extensions beyond its architecture's baseline that in needs.
func Needs(arch string, in *asmparse.Instr) (extensions []string, err error) {
	needs, ok := "", false
	switch arch {
	case "amd64":
		needs, ok = amd64(in)
	case "386":
		needs, ok = i386(in)
	case "arm":
		needs, ok = arm(in)
	case "arm64":
		needs, ok = arm64(in)
	}
	if !ok {
		return nil, fmt.Errorf("%s:%d: the extension that %s needs is not known", in.Pos.File, in.Pos.Line, in)
	}
	return strings.Fields(needs), nil
}

// FirstUses returns an instruction for each extension that fn needs, with the
// subroutines in file that it calls.
func FirstUses(arch string, file *asmparse.File, fn *asmparse.Func) (map[string]*asmparse.Instr, error) {
	uses := map[string]*asmparse.Instr{}
	for todo, i := []*asmparse.Func{fn}, 0; i < len(todo); i++ {
		for _, in := range todo[i].Instrs {
			needs, err := Needs(arch, in)
			if err != nil {
				return nil, err
			}
			for _, extension := range needs {
				if uses[extension] == nil {
					uses[extension] = in
				}
			}
			if !slices.Contains([]string{"CALL", "BL", "JMP", "B", "RET"}, in.Op) || len(in.Args) == 0 {
				continue
			} else if _, local := in.Args[0].(asmparse.Target); local {
				continue
			}
			to, _ := in.Args[0].(asmparse.Mem)
			callee := slices.IndexFunc(file.Funcs, func(f *asmparse.Func) bool { return f.Sym == to.Sym })
			if callee < 0 || to.Offset != 0 {
				return nil, fmt.Errorf("%s:%d: %s leaves the file", in.Pos.File, in.Pos.Line, in)
			} else if !slices.Contains(todo, file.Funcs[callee]) {
				todo = append(todo, file.Funcs[callee])
			}
		}
	}
	return uses, nil
}

// byMnemonic inverts a table of lists of mnemonics.
func byMnemonic(lists map[string]string) map[string]string {
	table := map[string]string{}
	for class, list := range lists {
		for op := range strings.FieldsSeq(list) {
			table[op] = class
		}
	}
	return table
}
