// Package flows has a function for each way in which assembly moves a secret.
package flows

type cipher struct {
	rounds int
	key    [4]uint64 //ct:secret
	next   *cipher
}

var seed uint64 //ct:secret

var table [256]byte

//ct:secret key
func Caller(key uint64) {
	var first, second, other uint64
	_ = table[forward(&first, &second, &key, &other)] + table[second] + table[other]
	_ = table[first] // want `\[index\]`
}

//ct:secret s
func incKeepsCarry(s uint64)

//ct:secret s
func twoChains(s uint64)

//ct:secret s
func carryMask(s, n uint64)

//ct:secret s
func partial(s uint64)

//ct:secret s
func upperLanes(s *[32]byte)

//ct:secret s
func masks(s *[64]byte)

//ct:secret s
func aligned(s uint64)

//ct:secret s
func walk(s uint64)

//ct:secret s
func bounded(s uint64, out *uint64)

//ct:secret s
func pushed(s uint64)

//ct:secret s
func secondTurn(s uint64)

//ct:secret s
func repeat(s []uint64)

//ct:secret s
func floating(s float64)

//ct:secret s
func control(s uint64)

//ct:secret s
func encoded(s uint64)

func unknownPublic(n uint64)

//ct:secret s
func wildStore(s uint64, p uintptr)

//ct:secret s
func helped(s uint64)

func fields(c *cipher)

func global()

func route(first, second, a, b *uint64) uint64

func forward(first, second, a, b *uint64) uint64
