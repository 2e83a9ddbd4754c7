package scatter

var table [256]byte

type rows struct {
	row  **byte
	name *byte
}

func put(r *rows, v byte)

//ct:secret key
func Put(key byte) {
	var cell, name byte
	row := &cell
	put(&rows{&row, &name}, key)
	_ = table[name]
	_ = table[cell] // want `\[index\]`
}
