// Package marks tests what each directive covers.
package marks

var table [256]byte

//ct:secret
type Key struct {
	bytes [4]byte
	size  int //ct:public
}

//ct:public
type Label []byte

var Shown byte //ct:public

func Types(k *Key) {
	_ = table[k.size]
	_ = table[k.bytes[0]]    // want `\[index\]`
	k.size = int(k.bytes[0]) // want `\[public\]`
	Shown = k.bytes[0]       // want `\[public\]`
	_ = Label(k.bytes[:])    // want `\[public\]`
}

func Locals(a byte) {
	var hidden = a    //ct:secret
	_ = table[hidden] // want `\[index\]`
	_ = table[a]
}

func split(b byte) (hi, lo byte) { return b >> 4, b & 15 }

func bare(b byte) (out byte) {
	out = b
	return //ct:declassify published
}

//ct:secret k, buf
func Declassified(k byte, buf []byte, m map[int]byte) {
	alias := k //ct:declassify published
	_ = table[alias]
	_ = table[k] // want `\[index\]`

	hi, lo := split(k) //ct:declassify published
	hi += k            //ct:declassify published
	_ = table[hi] + table[lo] + table[bare(k)]

	m[0] = k
	v, _ := m[0] //ct:declassify published
	_ = table[v]

	//ct:declassify published
	switch k {
	case 1:
		_ = table[k] // want `\[index\]`
	}
	if k > 1 && k < 9 { //ct:declassify published
		return
	}

	open := buf //ct:declassify published
	_ = table[open[0]]
	_ = table[buf[0]] // want `\[index\]`

	reused := buf //ct:declassify published
	reused[0] = k
	_ = table[reused[0]] // want `\[index\]`
}

//ct:vartime looks its input up
//ct:public n
func slow(b, n byte) byte { return table[b] + n }

//ct:secret k
func VarTime(k byte) {
	slow(1, 2)
	slow(k, 2) // want `\[call\]`
	slow(k, 3) // want `\[call\]`
	slow(1, k) // want `\[public\]`
}

//ct:secret k, missing // want `\[directive\] "missing" names no parameter`
func Faults(k, p byte) {
	q := p      //ct:declassify nothing to hide // want `\[directive\].*covers no secret`
	go split(k) //ct:declassify not an assignment // want `\[directive\].*belongs`
	//ct:strict // want `\[directive\].*belongs`
	// ct:secret q // want `\[directive\] malformed`
	_ = q
}
