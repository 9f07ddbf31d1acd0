argand_add_test(editor_tests SOURCES input_replay_test.cpp model_test.cpp widget_test.cpp
                LIBRARIES argand_editor)
