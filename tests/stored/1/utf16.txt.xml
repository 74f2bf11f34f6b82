<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE yaxx:file SYSTEM "language.dtd">
<yaxx:file xmlns:yaxx="urn:YAcc-Xml-eXtension" xmlns:src="urn:yaxx:source:1" src:encoding="UTF-16LE"><src:skip kind="bom">﻿</src:skip><yaxx:START/><yaxx:items><yaxx:items/><yaxx:item><yaxx:K_type>type</yaxx:K_type><src:space> </src:space><yaxx:name><yaxx:ID>t</yaxx:ID></yaxx:name><yaxx:CHAR59>;</yaxx:CHAR59></yaxx:item></yaxx:items><src:space>
</src:space></yaxx:file>
