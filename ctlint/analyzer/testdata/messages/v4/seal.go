// Package seal has a name that its import path does not show.
package seal

type Box struct{ Table [256]byte }

func (b *Box) Open(k byte) byte { return b.Table[k] }
