{ type: handle, desc: A kiln, name: $x_kiln_handle_t }
