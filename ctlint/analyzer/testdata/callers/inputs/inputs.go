// Package inputs tests the ways into a strict package other than a parameter.
//
//ct:strict
package inputs

import "iter"

var table [256]byte

type Source interface {
	Next() Source
	Len() int
	Text() (string, error)

	//ct:public return
	Name() string
}

func Getter(s Source) {
	_ = table[s.Len()] + table[s.Name()[0]]
	if text, err := s.Next().Text(); err == nil {
		_ = table[text[0]] // want `\[index\]`
	}
}

//ct:public label
func Function(key, label func() []byte) {
	_ = table[label()[0]]
	_ = table[key()[0]] // want `\[index\]`
}

func Iterator(blocks iter.Seq2[int, [4]byte]) (x byte) {
	for i, b := range blocks {
		x ^= table[i] ^ b[1]
		_ = table[b[0]] // want `\[index\]`
	}
	return x
}

func Returned() func(int) func(string) byte {
	return func(n int) func(string) byte {
		_ = table[n]
		return func(s string) byte { return table[s[0]] } // want `\[index\]`
	}
}

var Shown = func(b []byte) byte { return table[b[0]] } // want `\[index\]`

var hidden = func(b []byte) byte { return table[b[0]] }

func Hidden() byte { return hidden([]byte{1}) }

//ct:public label
type Labeller func(label, key []byte)

func NewLabeller() Labeller {
	return func(label, key []byte) {
		_ = table[label[0]]
		_ = table[key[0]] // want `\[index\]`
	}
}
