package sharing

import "fmt"

type Suite interface{ Cipher(key byte) Cipher }

type Cipher interface {
	Mask(b byte) byte
	Size() int
}

type xorSuite struct{}

func (xorSuite) Cipher(key byte) Cipher { return &xorCipher{key} }

type xorCipher struct{ key byte }

func (c *xorCipher) Mask(b byte) byte { return c.key ^ b }
func (c *xorCipher) Size() int        { return 1 }

//ct:secret key
func Followed(s Suite, key byte) {
	c := s.Cipher(key)
	_ = table[c.Size()]
	_ = table[c.Mask(0)] // want `\[index\]`
}

// Types that only pass a call on say nothing of where it ends.
type Log interface{ Note(b byte) }

type embedding struct{ Log }

type decorator struct{ next Log }

func (d decorator) Note(b byte) { d.next.Note(b) }

//ct:secret key
func Unfollowed(l Log, key byte) { l.Note(key) } // want `\[call\]`

type pin struct {
	digits string //ct:secret
}

func (p pin) GoString() string { return p.digits }
func (p pin) String() string   { return p.digits }

func Pin() fmt.GoStringer { return pin{} }

// A pin is a fmt.Stringer only by chance.
func Foreign(g fmt.GoStringer, s fmt.Stringer) {
	_ = table[g.GoString()[0]] // want `\[index\]`
	_ = table[s.String()[0]]
}

type Deriver interface {
	//ct:secret key, out
	Derive(key, info, out []byte) (n int)
	Name() string
}

//ct:secret key
func Annotated(d Deriver, key, info []byte) {
	out := make([]byte, 1)
	_ = table[d.Derive(key, info, out)] + table[info[0]] + table[d.Name()[0]]
	_ = table[out[0]] // want `\[index\]`
}

type Absorber[T any] interface {
	//ct:secret v
	Absorb(v []byte, into map[string]*T) []T
}

type sponge[E any] struct{}

func (sponge[E]) Absorb(v []byte, into map[string]*E) []E {
	_ = table[v[0]] // want `\[index\]`
	return nil
}

type unrelated struct{}

func (unrelated) Absorb(v []byte, into []int) []int { return into[v[0]:] }
