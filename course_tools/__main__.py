from course_tools.cli import main

main(prog_name="course")
