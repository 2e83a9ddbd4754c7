// Package dep stands for a dependency with no directives.
package dep

type Key [4]byte

type Wallet struct {
	ID  int
	Key Key
}

type Ring[T any] struct{ Table [256]byte }

func (r *Ring[T]) At(i byte) byte { return r.Table[i] }

type Mixer interface{ Mix(b byte) byte }

func Half(b byte) byte  { return b / 2 }
func Third(b byte) byte { return b / 3 }
