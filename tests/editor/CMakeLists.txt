argand_add_test(editor_tests SOURCES model_test.cpp widget_test.cpp LIBRARIES argand_editor)
