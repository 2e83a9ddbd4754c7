package asmfile

import (
	"go/token"
	"go/types"
)

// layOut returns the offsets of a signature's parameters and results in Go's
// stack-based calling convention, and their total size.
func layOut(signature, goarch string) (offsets map[string]int, size int) {
	evaluated, err := types.Eval(token.NewFileSet(), nil, token.NoPos, signature)
	if err != nil {
		panic(err)
	}
	sig, sizes := evaluated.Type.(*types.Signature), types.SizesFor("gc", goarch)
	word := sizes.Sizeof(types.Typ[types.Uintptr])
	align := func(n int64) { size = (size + int(n) - 1) &^ (int(n) - 1) }
	offsets = map[string]int{}
	for _, tuple := range []*types.Tuple{sig.Params(), sig.Results()} {
		if tuple.Len() > 0 {
			align(word)
		}
		for v := range tuple.Variables() {
			align(sizes.Alignof(v.Type()))
			if _, ok := v.Type().(*types.Slice); ok {
				offsets[v.Name()+"_base"], offsets[v.Name()+"_len"] = size, size+int(word)
			} else {
				offsets[v.Name()] = size
			}
			size += int(sizes.Sizeof(v.Type()))
		}
	}
	return offsets, size
}
