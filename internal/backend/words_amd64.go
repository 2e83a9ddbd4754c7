package backend

// Words is the kernel on 64-bit words that this architecture may have.
const Words = ADX
