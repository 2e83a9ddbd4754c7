// Package functypes has directives on func types and func-typed fields.
package functypes

import "bytes"

var table [256]byte

//ct:secret key, return
//ct:public label
type Deriver func(key, label []byte) []byte

type Config struct {
	//ct:secret key
	//ct:public return
	Identify func(key []byte) byte

	Plain func(key []byte)

	//ct:secret kye // want `names no parameter`
	Misspelt func(key []byte)

	//ct:secret key // want `takes no names`
	Data []byte
}

//ct:secret key
func Calls(d Deriver, c *Config, key, label []byte) {
	out := d(key, label)
	_ = table[label[0]]
	_ = table[out[0]] // want `\[index\]`
	d(nil, key)       // want `\[public\]`
	_ = table[c.Identify(key)]
	c.Plain(key) // want `\[call\]`
}

func keeps(key, label []byte) []byte { return append(key, table[label[0]]) }

func breaks(key, _ []byte) []byte { return table[key[0]:] } // want `\[index\]`

var Derivers = []Deriver{keeps, breaks}

func Converted() Deriver {
	return bytes.TrimPrefix // want `\[call\]`
}

func (c *Config) set(f func([]byte) byte) { c.Identify = f }

func Stored(c *Config) {
	c.Identify = func(key []byte) byte { return byte(len(key)) }
	c.Identify = func(key []byte) byte { return key[0] } // want `\[public\]`
	c.set(func(key []byte) byte {
		if key[0] == 0 { // want `\[branch\]`
			return 1
		}
		return 0
	})
}
