package speed

import "github.com/ctcrypto/ctcrypto/ghashct"

func init() { register(ghashRows) }

// Go exports neither function.
func ghashRows() []Row {
	const size = 16384
	row := func(name string, create func(key []byte) (*ghashct.Hash, error)) Row {
		return Row{Name: name, Bytes: size, ours: func() loop {
			in, out := buffers(size)
			h := must(create(filler(16)))
			return func(n int) {
				for range n {
					h.Reset()
					h.Write(in)
					h.Sum(out[:0])
				}
			}
		}}
	}
	return []Row{row("GHASH/16384", ghashct.New), row("POLYVAL/16384", ghashct.NewPOLYVAL)}
}
