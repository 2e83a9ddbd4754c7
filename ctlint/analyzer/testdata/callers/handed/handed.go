// Package handed tests that what a package hands out gets called.
package handed

var table [256]byte

type State func(int) State

//ct:secret k
func Endless(k byte) State {
	var next State
	next = func(int) State {
		return func(int) State {
			_ = table[k] // want `\[index\]`
			return next
		}
	}
	return next
}

type Hooks struct{ Make func() map[string]func() }

//ct:secret k
func InMap(k byte) Hooks {
	return Hooks{func() map[string]func() {
		return map[string]func(){"": func() { _ = table[k] }} // want `\[index\]`
	}}
}

//ct:secret k
func Relay(k byte) func(func(byte)) {
	return func(use func(byte)) { use(k) } // want `\[call\]`
}

// No caller can reach walk, so it is given nothing but what the package passes.
type Walker struct{ walk func(func(byte)) }

//ct:secret k
func NewWalker(k byte) *Walker { return &Walker{func(use func(byte)) { use(k) }} }
func (w *Walker) Walk()        { w.walk(func(byte) {}) }

type Checker interface{ Check(string) bool }

type password string

func (p password) Check(s string) bool { return string(p) == s } // want `\[compare\]`

//ct:secret p
func NewChecker(p string) Checker { return password(p) }

type settings struct {
	seed   byte //ct:secret
	pepper byte
	rounds int
}

type Option func(*settings)

//ct:secret pepper
func WithPepper(pepper byte) Option { return func(s *settings) { s.pepper = pepper } }
func WithRounds(n int) Option       { return func(s *settings) { s.rounds = n } }

func Run(options ...Option) {
	s := new(settings)
	for _, o := range options {
		o(s)
	}
	_ = table[s.rounds]
	_ = table[s.pepper] // want `\[index\]`
}

// A stranger cannot look into a closure, but learns what it returns and writes.
//
//ct:secret k
func Lend(k byte, run func(func()), ask func(func() byte), fill func(func(*byte))) (x byte) {
	run(func() { x ^= k })
	run(func() { _ = table[k] })   // want `\[index\]`
	ask(func() byte { return k })  // want `\[call\]`
	fill(func(p *byte) { *p = k }) // want `\[call\]`
	return x
}

type Cell[T any] struct {
	label T
	v     byte
}

//ct:secret k
func NewCell[T any](k byte) *Cell[T] { return &Cell[T]{v: k} }
func (c *Cell[T]) Look() byte        { return table[c.v] } // want `\[index\]`

type Getter func() byte

//ct:secret k
func Constant(k byte) Getter { return func() byte { return k } }

func Get(own Getter, other func() byte) {
	_ = table[other()]
	_ = table[own()] // want `\[index\]`
}
