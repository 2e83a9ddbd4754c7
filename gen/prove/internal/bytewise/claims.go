package bytewise

import (
	"slices"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/machine"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/spec"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/term"
)

// Claims come in two halves. One function turns round keys into a layout, and given that
// layout of any round keys the others are the standard's cipher under them.
var Claims = []machine.Claim{
	claim("subBytes", subBytes),
	claim("encryptionKey", forward.convert),
	claim("decryptionKey", inverse.convert),
	claim("encryptEach", forward.blocks(16)),
	claim("decryptEach", inverse.blocks(16)),
	claim("encryptSliced", forward.blocks(128)),
	claim("decryptSliced", inverse.blocks(128)),
	claim("encryptChain", chain),
}

func claim(name string, f func(*reader)) machine.Claim {
	return machine.Claim{Functions: `aesct/internal/vector\.` + name, Family: "vector AES", Prove: func(k *machine.Kernel) error {
		return k.Prove(func(m *machine.Machine) { f(newReader(m)) })
	}}
}

// A direction is the Cipher or the Equivalent Inverse Cipher.
type direction struct {
	inverse bool
	cipher  func(b *term.Builder, in *term.Term, keys []*term.Term) *term.Term
	basis   *term.Func // in which the shuffles keep a byte; nothing rests on which it is
}

var (
	forward = direction{false, spec.Cipher, linearMap([8]byte{0x1, 0xda, 0x19, 0x11, 0x3e, 0xba, 0x32, 0x8b})}
	inverse = direction{true, spec.EqInvCipher, linearMap([8]byte{0xf9, 0xac, 0xaa, 0xd6, 0x28, 0x22, 0x6f, 0xa2})}
)

func linearMap(images [8]byte) *term.Func {
	return &term.Func{Name: "basis", Width: 8, Apply: func(x, _, _ term.Wide) (y term.Wide) {
		for i, image := range images {
			y[0] ^= x[0] >> i & 1 * uint64(image)
		}
		return y
	}}
}

// layout returns the bytes that stand for round keys, which are in the order of their use.
// A key next to an S-box's affine map has that map's constant. Each is given in the basis, but
// for the last, and then as eight planes, which have a byte for each bit, row by row.
func (d direction) layout(m *machine.Machine, keys []*term.Term) (all []*term.Term) {
	for round, key := range keys {
		last := round == len(keys)-1
		bytes := m.Lanes(machine.Join(key), 1)
		for i := range bytes {
			if d.inverse && !last || !d.inverse && round > 0 {
				bytes[i] = m.Apply(term.Xor, bytes[i], m.Const(8, 0x63))
			}
			if last {
				all = append(all, bytes[i])
			} else {
				all = append(all, m.Call(d.basis, bytes[i]))
			}
		}
		for bit := range 8 {
			for i := range bytes {
				all = append(all, m.SignExtend(m.Slice(bytes[i%4*4+i/4], bit, 1), 8))
			}
		}
	}
	return all
}

// roundKeys returns the round keys in an array, and gives their bytes the least variables.
func (r *reader) roundKeys(array *term.Func) (keys []*term.Term) {
	for round := range int64(r.m.Known(r.m.Count("rounds")) + 1) {
		keys = append(keys, r.m.Load(array, r.m.Number(16*round), 16))
		r.bits(keys[round])
	}
	return keys
}

// startsWith refuses a run unless an array of fixed size starts with those bytes.
func (r *reader) startsWith(name string, want []*term.Term) {
	for i, got := range r.m.Lanes(r.m.Array(name).Contents(0, len(want)), 1) {
		if !r.same(got, want[i]) {
			r.m.Blame(got, "value: byte %d of %s is not the standard's", i, name)
		}
	}
}

// subBytes: each byte of block goes through the S-box.
func subBytes(r *reader) {
	m := r.m
	m.AtReturn = func() {
		want := m.Map(1, m.Array("block").Original(m.Number(0), 16), func(x *term.Term) *term.Term { return m.Call(term.Sbox, x) })
		r.startsWith("block", m.Lanes(want, 1))
	}
}

// convert: key gets the layout of w, or for the inverse that of KeyExpansionEIC of w.
func (d direction) convert(r *reader) {
	m := r.m
	keys := r.roundKeys(&m.Array("w").Func)
	if d.inverse {
		keys = spec.KeyExpansionEIC(&m.Builder, keys)
	}
	m.AtReturn = func() { r.startsWith("key", d.layout(m, keys)) }
}

// underKey makes key start with the layout of any round keys, and returns the cipher under those.
func (d direction) underKey(r *reader) func(block *term.Term) *term.Term {
	m, key := r.m, r.m.Array("key")
	keys := r.roundKeys(&term.Func{Name: "the round keys"})
	known := machine.Join(d.layout(m, keys)...)
	key.Initial = slices.Concat(known, key.Original(m.Number(0), int(key.Size().K))[len(known):])
	return func(block *term.Term) *term.Term { return d.cipher(&m.Builder, block, keys) }
}

// stored refuses a store to dst unless it is a block, and is want.
func (r *reader) stored(at *term.Term, v machine.Bytes, want *term.Term) {
	if m := r.m; len(v) != 16 || m.Known(m.Slice(at, 0, 4)) != 0 || !r.same(m.Word(v), want) {
		least, _ := m.Bounds(at)
		m.Refuse("value: the block for dst[%d:] is not the standard's", least)
	}
}

func (r *reader) source(at *term.Term) *term.Term { return r.m.Load(&r.m.Array("src").Func, at, 16) }

// blocks: each block of dst is the cipher of that of src. The kernel takes stride bytes together.
func (d direction) blocks(stride int64) func(*reader) {
	return func(r *reader) {
		m, cipher := r.m, d.underKey(r)
		m.AtReturn = m.Array("dst").RequireFull
		m.Array("dst").Stored = func(at *term.Term, v machine.Bytes) {
			first := m.Plus(at, -at.Signed()%stride)
			for i := int64(0); i < stride; i += 16 {
				r.bits(cipher(r.source(m.Plus(first, i)))) // for the inputs of its S-boxes
			}
			r.stored(at, v, cipher(r.source(at)))
		}
	}
}

// chain: C[j] = CIPH(P[j] ⊕ C[j-1]) (SP 800-38A, section 6.2). The IV is the block of
// ciphertext before the first, and at the end iv has the last.
func chain(r *reader) {
	m, cipher, ciphertext := r.m, forward.underKey(r), &term.Func{Name: "the ciphertext"}
	block := func(at *term.Term) machine.Bytes { return machine.Join(m.Load(ciphertext, at, 16)) }
	m.Array("iv").Initial = block(m.Number(-16))
	m.Array("dst").Stored = func(at *term.Term, v machine.Bytes) {
		r.stored(at, v, cipher(spec.XorBlocks(&m.Builder, r.source(at), m.Word(block(m.Plus(at, -16))))))
		halves, names := m.Lanes(v, 8), m.Lanes(block(at), 8)
		m.ReplaceAll(func(t *term.Term) *term.Term {
			if i := slices.Index(halves, t); i >= 0 {
				return names[i]
			}
			return t
		})
	}
	m.AtReturn = func() {
		m.Array("dst").RequireFull()
		r.startsWith("iv", m.Lanes(block(m.Plus(m.Count("len(src)"), -16)), 1))
	}
}
